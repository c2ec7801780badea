const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{printableJson,renderJson}from"./action-chunk-EEOP252B.js";import"./action-chunk-VV5EFAVQ.js";import"./action-chunk-A5NNZ34F.js";import"./action-chunk-3OKGRVPP.js";export{printableJson,renderJson};
