const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{renderMarkdown}from"./action-chunk-ATXYO7QY.js";import"./action-chunk-O3G6CIJG.js";import"./action-chunk-COEWMUVL.js";import"./action-chunk-3OKGRVPP.js";export{renderMarkdown};
