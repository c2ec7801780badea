const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{__commonJS,__require}from"./cli-chunk-BVNZFFOF.js";var require_node_url=__commonJS({"builtin:node:url"(exports,module){module.exports=Object.create(__require("node:url"))}});export{require_node_url};
