const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{printableJson,renderJson}from"./cli-chunk-TTTD7RIV.js";import"./cli-chunk-BL2BOFGN.js";import"./cli-chunk-BFHGPYUT.js";import"./cli-chunk-BVNZFFOF.js";export{printableJson,renderJson};
