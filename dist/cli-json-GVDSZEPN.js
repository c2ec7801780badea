const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{printableJson,renderJson}from"./cli-chunk-6UXPK3KS.js";import"./cli-chunk-Q4RIBFBZ.js";import"./cli-chunk-UJHFRDIQ.js";import"./cli-chunk-BVNZFFOF.js";export{printableJson,renderJson};
