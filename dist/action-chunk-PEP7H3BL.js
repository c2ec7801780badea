const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{__commonJS,__require}from"./action-chunk-3OKGRVPP.js";var require_assert=__commonJS({"builtin:assert"(exports,module){module.exports=Object.create(__require("assert"))}});export{require_assert};
