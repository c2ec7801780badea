const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{printableJson,renderJson}from"./cli-chunk-Y2566VI5.js";import"./cli-chunk-QRZCJOYV.js";import"./cli-chunk-7UUUXRWD.js";import"./cli-chunk-BVNZFFOF.js";export{printableJson,renderJson};
