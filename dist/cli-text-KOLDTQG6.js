const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{plainCause,renderServerLog,renderText}from"./cli-chunk-MQFR4KUI.js";import"./cli-chunk-QRZCJOYV.js";import"./cli-chunk-7UUUXRWD.js";import"./cli-chunk-BVNZFFOF.js";export{plainCause,renderServerLog,renderText};
