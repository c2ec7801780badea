const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{__commonJS,__require}from"./action-chunk-3OKGRVPP.js";var require_promises=__commonJS({"builtin:node:timers/promises"(exports,module){module.exports=Object.create(__require("node:timers/promises"))}});export{require_promises};
