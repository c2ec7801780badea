const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{__commonJS,__require}from"./action-chunk-3OKGRVPP.js";var require_os=__commonJS({"builtin:os"(exports,module){module.exports=Object.create(__require("os"))}});var require_fs=__commonJS({"builtin:fs"(exports,module){module.exports=Object.create(__require("fs"))}});export{require_os,require_fs};
