const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{printableJson,renderJson}from"./action-chunk-SBVWAEG4.js";import"./action-chunk-ROHALJ6A.js";import"./action-chunk-JRNJI3CL.js";import"./action-chunk-3OKGRVPP.js";export{printableJson,renderJson};
