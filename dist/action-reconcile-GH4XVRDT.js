const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{generatorsFor,isServedBy,quietSitemaps,withRoutes}from"./action-chunk-M3X34P7M.js";import"./action-chunk-6NZLL2NN.js";import"./action-chunk-3OKGRVPP.js";export{generatorsFor,isServedBy,quietSitemaps,withRoutes};
