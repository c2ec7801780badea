const require = process.getBuiltinModule;
import{printableJson,renderJson}from"./report-json-2.js";import"./engine-check.js";import"./runtime.js";export{printableJson,renderJson};
