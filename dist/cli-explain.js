const require = process.getBuiltinModule;
import{RULE_ENTRIES}from"./report-rule-entries-static.js";import{GateError,say,unknownRule}from"./engine-check.js";import"./runtime.js";function explain(id){if(!Object.hasOwn(RULE_ENTRIES,id))throw new GateError(say`--explain ${unknownRule(id,Object.keys(RULE_ENTRIES))}.`);return`${RULE_ENTRIES[id]??""}
`}export{explain};
