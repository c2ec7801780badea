const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{plainCause,renderServerLog,renderText}from"./action-chunk-GZVRDVL3.js";import"./action-chunk-ROHALJ6A.js";import"./action-chunk-JRNJI3CL.js";import"./action-chunk-3OKGRVPP.js";export{plainCause,renderServerLog,renderText};
