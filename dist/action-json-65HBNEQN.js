const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{printableJson,renderJson}from"./action-chunk-D4PZOP5O.js";import"./action-chunk-FSQ2ITOU.js";import"./action-chunk-IWSQE45T.js";import"./action-chunk-3OKGRVPP.js";export{printableJson,renderJson};
