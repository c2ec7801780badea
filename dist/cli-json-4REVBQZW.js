const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{printableJson,renderJson}from"./cli-chunk-CCNQ4QXY.js";import"./cli-chunk-KAXWNWXP.js";import"./cli-chunk-DJKMYY6Z.js";import"./cli-chunk-BVNZFFOF.js";export{printableJson,renderJson};
