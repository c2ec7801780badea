const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{generatorsFor,isServedBy,quietSitemaps,withRoutes}from"./cli-chunk-WT2VXJKK.js";import"./cli-chunk-DJKMYY6Z.js";import"./cli-chunk-BVNZFFOF.js";export{generatorsFor,isServedBy,quietSitemaps,withRoutes};
