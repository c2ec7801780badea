const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{plainCause,renderServerLog,renderText}from"./action-chunk-POY2PEO6.js";import"./action-chunk-6R2GKSVX.js";import"./action-chunk-MC654DEH.js";import"./action-chunk-3OKGRVPP.js";export{plainCause,renderServerLog,renderText};
