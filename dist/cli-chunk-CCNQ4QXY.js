const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{INVISIBLE,asEscape}from"./cli-chunk-KAXWNWXP.js";function printableJson(value){return`${JSON.stringify(value,void 0,2).replace(new RegExp(`(?!
)${INVISIBLE.source}|#(?=#\\[)`,"gu"),asEscape)}
`}var renderJson=({causes,...report})=>printableJson({...report,causes:causes.map(cause=>({...cause,findings:void 0})),findings:causes.flatMap(({findings})=>findings)});export{printableJson,renderJson};
