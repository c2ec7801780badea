const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{__commonJS,__require}from"./action-chunk-3OKGRVPP.js";var require_events=__commonJS({"builtin:events"(exports,module){module.exports=Object.create(__require("events"))}});export{require_events};
