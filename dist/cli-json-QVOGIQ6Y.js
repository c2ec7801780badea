const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{printableJson,renderJson}from"./cli-chunk-XHVPERH6.js";import"./cli-chunk-P54KVATO.js";import"./cli-chunk-QMCBXVJP.js";import"./cli-chunk-BVNZFFOF.js";export{printableJson,renderJson};
