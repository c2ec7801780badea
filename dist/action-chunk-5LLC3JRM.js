const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
var SEVERITIES=["error","warning","notice"],causeOf=({rule,element})=>`${rule} ${element}`,byOffset=(a,b)=>(a.at?.offset??0)-(b.at?.offset??0);export{SEVERITIES,causeOf,byOffset};
