const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{generatorsFor,isServedBy,quietSitemaps,withRoutes}from"./cli-chunk-KJLBDLIZ.js";import"./cli-chunk-7UUUXRWD.js";import"./cli-chunk-BVNZFFOF.js";export{generatorsFor,isServedBy,quietSitemaps,withRoutes};
