const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{__commonJS,__require}from"./action-chunk-3OKGRVPP.js";var require_node_crypto=__commonJS({"builtin:node:crypto"(exports,module){module.exports=Object.create(__require("node:crypto"))}});export{require_node_crypto};
