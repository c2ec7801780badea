const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{plainCause,renderServerLog,renderText}from"./cli-chunk-LUTNGKRG.js";import"./cli-chunk-KAXWNWXP.js";import"./cli-chunk-DJKMYY6Z.js";import"./cli-chunk-BVNZFFOF.js";export{plainCause,renderServerLog,renderText};
