const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{RULE_ENTRIES}from"./cli-chunk-SSXSFCKB.js";import{GateError,unknownRule}from"./cli-chunk-DJKMYY6Z.js";import"./cli-chunk-BVNZFFOF.js";function explain(id){if(!Object.hasOwn(RULE_ENTRIES,id))throw new GateError(`--explain ${unknownRule(id,Object.keys(RULE_ENTRIES))}.`);return`${RULE_ENTRIES[id]??""}
`}export{explain};
