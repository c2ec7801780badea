const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{generatorsFor,isServedBy,quietSitemaps,withRoutes}from"./cli-chunk-B3V7S5D7.js";import"./cli-chunk-DVR6XEF3.js";import"./cli-chunk-BVNZFFOF.js";export{generatorsFor,isServedBy,quietSitemaps,withRoutes};
