const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{plainCause,renderServerLog,renderText}from"./cli-chunk-DTPF5UIQ.js";import"./cli-chunk-ZSAK4EXZ.js";import"./cli-chunk-DVR6XEF3.js";import"./cli-chunk-BVNZFFOF.js";export{plainCause,renderServerLog,renderText};
