const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{generatorsFor,isServedBy,quietSitemaps,withRoutes}from"./action-chunk-Q2C7FCRT.js";import"./action-chunk-COEWMUVL.js";import"./action-chunk-3OKGRVPP.js";export{generatorsFor,isServedBy,quietSitemaps,withRoutes};
