const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{renderMarkdown}from"./action-chunk-7EOWIJRZ.js";import"./action-chunk-ROHALJ6A.js";import"./action-chunk-JRNJI3CL.js";import"./action-chunk-3OKGRVPP.js";export{renderMarkdown};
