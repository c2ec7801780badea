const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{plainCause,renderServerLog,renderText}from"./action-chunk-GGZBNQUE.js";import"./action-chunk-O3G6CIJG.js";import"./action-chunk-COEWMUVL.js";import"./action-chunk-3OKGRVPP.js";export{plainCause,renderServerLog,renderText};
