const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{generatorsFor,isServedBy,quietSitemaps,withRoutes}from"./action-chunk-BZGAGF2G.js";import"./action-chunk-JRNJI3CL.js";import"./action-chunk-3OKGRVPP.js";export{generatorsFor,isServedBy,quietSitemaps,withRoutes};
