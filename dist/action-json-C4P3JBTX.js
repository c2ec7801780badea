const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{printableJson,renderJson}from"./action-chunk-PIWG52EB.js";import"./action-chunk-O3G6CIJG.js";import"./action-chunk-COEWMUVL.js";import"./action-chunk-3OKGRVPP.js";export{printableJson,renderJson};
