const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{printableJson,renderJson}from"./action-chunk-SDJOM3J7.js";import"./action-chunk-CCUDNKZK.js";import"./action-chunk-6NZLL2NN.js";import"./action-chunk-3OKGRVPP.js";export{printableJson,renderJson};
