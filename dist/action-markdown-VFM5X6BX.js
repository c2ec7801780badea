const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{renderMarkdown}from"./action-chunk-BN6TS5IQ.js";import"./action-chunk-6R2GKSVX.js";import"./action-chunk-MC654DEH.js";import"./action-chunk-3OKGRVPP.js";export{renderMarkdown};
