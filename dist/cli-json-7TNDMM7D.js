const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{printableJson,renderJson}from"./cli-chunk-A2CJKRZB.js";import"./cli-chunk-ZSAK4EXZ.js";import"./cli-chunk-DVR6XEF3.js";import"./cli-chunk-BVNZFFOF.js";export{printableJson,renderJson};
