const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{generatorsFor,isServedBy,quietSitemaps,withRoutes}from"./cli-chunk-RQRPOHRS.js";import"./cli-chunk-QMCBXVJP.js";import"./cli-chunk-BVNZFFOF.js";export{generatorsFor,isServedBy,quietSitemaps,withRoutes};
