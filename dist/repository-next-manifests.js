const require = process.getBuiltinModule;
import{basePathIn,findNextRules}from"./repository-next-manifests-2.js";import"./valibot.js";import"./engine-check.js";import"./runtime.js";export{basePathIn,findNextRules};
