const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{__commonJS,__require}from"./cli-chunk-BVNZFFOF.js";var require_node_fs=__commonJS({"builtin:node:fs"(exports,module){module.exports=Object.create(__require("node:fs"))}});export{require_node_fs};
