const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{printableJson,renderJson}from"./cli-chunk-A77ROMVX.js";import"./cli-chunk-WDXDADNX.js";import"./cli-chunk-JLDEIKJM.js";import"./cli-chunk-BVNZFFOF.js";export{printableJson,renderJson};
