const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{__commonJS,__require}from"./cli-chunk-BVNZFFOF.js";var require_node_util=__commonJS({"builtin:node:util"(exports,module){module.exports=Object.create(__require("node:util"))}});export{require_node_util};
