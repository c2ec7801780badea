const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{generatorsFor,isServedBy,quietSitemaps,withRoutes}from"./action-chunk-JEEUOWDU.js";import"./action-chunk-MC654DEH.js";import"./action-chunk-3OKGRVPP.js";export{generatorsFor,isServedBy,quietSitemaps,withRoutes};
