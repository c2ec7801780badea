const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{printableJson,renderJson}from"./action-chunk-S5KDH2HL.js";import"./action-chunk-JJECMRUL.js";import"./action-chunk-MYJCQSMI.js";import"./action-chunk-3OKGRVPP.js";export{printableJson,renderJson};
