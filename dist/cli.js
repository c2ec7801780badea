#!/usr/bin/env node
const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{require_node_util}from"./cli-chunk-6JWYK4FK.js";import{check,readOptions,render}from"./cli-chunk-EUYQ7LKG.js";import"./cli-chunk-A2GWE7TE.js";import"./cli-chunk-EBR752MR.js";import"./cli-chunk-52SEYPZL.js";import"./cli-chunk-OKCTZTUU.js";import"./cli-chunk-DICTCWCY.js";import"./cli-chunk-IXR2UQ3V.js";import"./cli-chunk-XQOVRDL4.js";import{optionsOf}from"./cli-chunk-XSD4AOIS.js";import"./cli-chunk-EEOIFQ6F.js";import"./cli-chunk-ETCL4PSK.js";import"./cli-chunk-EL4PBFUP.js";
import"./cli-chunk-B63Q42IR.js";import"./cli-chunk-K6WLGVSB.js";import"./cli-chunk-SNQ22YGS.js";import"./cli-chunk-DUMYXKM6.js";import"./cli-chunk-K46WHHO5.js";import"./cli-chunk-M6C6TL27.js";import"./cli-chunk-CG7UDVVX.js";import"./cli-chunk-INEENN7W.js";import"./cli-chunk-675JRE4U.js";import"./cli-chunk-IFOUUJ7H.js";import{GateError,messageOf}from"./cli-chunk-Z6WMWEC3.js";import"./cli-chunk-EI3D25LU.js";import"./cli-chunk-4EUTTLHZ.js";import"./cli-chunk-G3MGEP5P.js";
import{renderServerLog}from"./cli-chunk-WKTD2WA4.js";import"./cli-chunk-P6XD2WIE.js";import"./cli-chunk-LFX5R2PJ.js";import{VERSION}from"./cli-chunk-WWNSWSN3.js";import"./cli-chunk-L4I6KKJW.js";import{printable}from"./cli-chunk-Q4RIBFBZ.js";import{shorten}from"./cli-chunk-UJHFRDIQ.js";import{__toESM}from"./cli-chunk-BVNZFFOF.js";var import_node_util=__toESM(require_node_util(),1);var COLUMN=28,WRAP=/(?=\S)(.{1,70})(?: |$)/g;function row(flag,description){let lines=[...description.replaceAll("`","").matchAll(WRAP)].map(([,line])=>line);return`  ${flag}`.padEnd(COLUMN)+lines.join(`
${" ".repeat(COLUMN)}`)}function help(){return`Finds Google News sitemaps and validates them.

Usage: news-sitemap-gate [SITEMAP...] [OPTIONS]

${optionsOf("command").map(([name,option])=>{if(name==="sitemaps")return row(`${option.placeholder}...`,option.description);let more=option.isList?" May be repeated.":option.default?` Default: ${option.default}.`:"";return row(`--${name} ${option.placeholder}`,option.description+more)}).join(`
`)}
${row("--explain RULE","Print what a rule catches and why, with examples.")}
${row("-h, --help","Print this help.")}
${row("-v, --version","Print the version.")}

Examples:
  news-sitemap-gate
  news-sitemap-gate public --site https://www.example.com --min-articles 1
  news-sitemap-gate https://pr-12.preview.example --site https://www.example.com --wait 60
  news-sitemap-gate 'dist/**/news*.xml' --rules news-stale=off --format json
  news-sitemap-gate --explain news-not-pruned

Exit codes: 0 passed, 1 failed, 2 no verdict (bad options, or no news sitemap found).
`}var CLEAR_LINE="\r\x1B[K";function progressOn(stream){let requests=0;return{onRequest(url){stream.isTTY&&stream.write(CLEAR_LINE+shorten(`Request ${++requests}: ${printable(url)}`,(stream.columns||80)-2))},clear(){requests&&stream.write(CLEAR_LINE)}}}var EXIT_CODES={pass:0,fail:1,error:2},FLAGS={...Object.fromEntries(optionsOf("command").filter(([name])=>name!=="sitemaps").map(([name,{isSwitch}])=>[name,{type:isSwitch?"boolean":"string",multiple:!0}])),explain:{type:"string"},help:{type:"boolean",short:"h"},version:{type:"boolean",short:"v"}};function readFlags(){try{return(0,import_node_util.parseArgs)({options:FLAGS,allowPositionals:!0})}catch(error){throw new GateError(`${messageOf(error).replace(/\.? To specify a positional[^]*|\.?$/,".")}\
 See --help.`)}}async function main(){let{stdout,stderr,env}=process,{values,positionals}=readFlags();if(values.help??values.version)return stdout.write(values.help?help():`${VERSION}
`),0;if(typeof values.explain=="string")return stdout.write((await import("./cli-explain-RQY67ZOS.js")).explain(values.explain)),0;let parsed=await readOptions(name=>name==="sitemaps"?positionals:(values[name]??[]).map(String),process.cwd()),progress=progressOn(stderr),report=await check(parsed,{workspace:process.cwd(),onRequest:progress.onRequest,onServerLog(lines){progress.clear(),stderr.write(renderServerLog(lines))}});progress.clear();let{format}=parsed.settings,stream=format==="text"&&report.
result==="error"?stderr:stdout;return stream.write(await render(format,report,stream.isTTY&&!env.NO_COLOR&&env.TERM!=="dumb")),format!=="text"&&report.error&&stderr.write(`news-sitemap-gate: ${printable(report.error)}
`),EXIT_CODES[report.result]}process.stdout.on("error",()=>{});process.exitCode=await main().catch(error=>(process.stderr.write(`news-sitemap-gate: ${printable(messageOf(error))}
`),EXIT_CODES.error));
