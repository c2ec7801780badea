const require = process.getBuiltinModule;
import{IS_THE_TARGET,baselineError,findBaseline,scopesOf}from"./discovery-baseline-2.js";import"./engine-check.js";import"./runtime.js";export{IS_THE_TARGET,baselineError,findBaseline,scopesOf};
