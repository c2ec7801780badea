const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{renderMarkdown}from"./action-chunk-4EVEX4AO.js";import"./action-chunk-CCUDNKZK.js";import"./action-chunk-6NZLL2NN.js";import"./action-chunk-3OKGRVPP.js";export{renderMarkdown};
