const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{__commonJS,__require}from"./cli-chunk-BVNZFFOF.js";var require_node_zlib=__commonJS({"builtin:node:zlib"(exports,module){module.exports=Object.create(__require("node:zlib"))}});export{require_node_zlib};
