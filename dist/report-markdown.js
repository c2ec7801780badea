const require = process.getBuiltinModule;
import{renderMarkdown}from"./report-markdown-2.js";import"./engine-check.js";import"./runtime.js";export{renderMarkdown};
