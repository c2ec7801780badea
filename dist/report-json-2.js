const require = process.getBuiltinModule;
import{INVISIBLE,asEscape,plainText}from"./engine-check.js";function printableJson(value){return`${JSON.stringify(value,void 0,2).replace(new RegExp(`(?!
)${INVISIBLE.source}|#(?=#\\[)`,"gu"),asEscape)}
`}var renderJson=({causes,...report})=>printableJson({...report,error:report.error&&plainText(report.error),checks:report.checks.map(plainText),notes:report.notes.map(plainText),skipped:report.skipped.map(({source,reason})=>({source,reason:plainText(reason)})),causes:causes.map(cause=>({...cause,findings:void 0})),findings:causes.flatMap(({findings})=>findings).map(finding=>({...finding,message:plainText(finding.message)}))});export{printableJson,renderJson};
