const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{plainCause,renderServerLog,renderText}from"./action-chunk-EUHFIKQN.js";import"./action-chunk-CCUDNKZK.js";import"./action-chunk-6NZLL2NN.js";import"./action-chunk-3OKGRVPP.js";export{plainCause,renderServerLog,renderText};
