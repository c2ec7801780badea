const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{plainCause,renderServerLog,renderText}from"./cli-chunk-FU3ZFRLK.js";import"./cli-chunk-P54KVATO.js";import"./cli-chunk-QMCBXVJP.js";import"./cli-chunk-BVNZFFOF.js";export{plainCause,renderServerLog,renderText};
