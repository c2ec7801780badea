const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{printableJson,renderJson}from"./action-chunk-SPKL226J.js";import"./action-chunk-6R2GKSVX.js";import"./action-chunk-MC654DEH.js";import"./action-chunk-3OKGRVPP.js";export{printableJson,renderJson};
