#!/usr/bin/env node
const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
import{require_node_util}from"./cli-chunk-6JWYK4FK.js";import{renderServerLog}from"./cli-chunk-2LJ2TFML.js";import{printable}from"./cli-chunk-ERWVPCM6.js";import{GateError,VERSION,check2 as check,messageOf,optionsOf,readOptions,render,shorten}from"./cli-chunk-RR4T3JVL.js";import{__commonJS,__require,__toESM}from"./cli-chunk-BVNZFFOF.js";var require_node_v8=__commonJS({"builtin:node:v8"(exports,module){module.exports=Object.create(__require("node:v8"))}});var import_node_util=__toESM(require_node_util(),1);var import_node_v8=__toESM(require_node_v8(),1),FLAG="--wasm-tiering-budget=1000000000",LAST_KNOWN_V8=13;function tuneV8(){parseInt(process.versions.v8)<=LAST_KNOWN_V8&&(0,import_node_v8.setFlagsFromString)(FLAG)}var COLUMN=28,WRAP=/(?=\S)(.{1,70})(?: |$)/g;function row(flag,description){let lines=[...description.replaceAll("`","").matchAll(WRAP)].map(([,line])=>line);return`  ${flag}`.padEnd(COLUMN)+lines.join(`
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
`),0;if(typeof values.explain=="string")return stdout.write((await import("./cli-explain-TS7OXKRF.js")).explain(values.explain)),0;let parsed=await readOptions(name=>name==="sitemaps"?positionals:(values[name]??[]).map(String),process.cwd()),progress=progressOn(stderr),report=await check(parsed,{workspace:process.cwd(),onRequest:progress.onRequest,onServerLog(lines){progress.clear(),stderr.write(renderServerLog(lines))}});progress.clear();let{format}=parsed.settings,stream=format==="text"&&report.
result==="error"?stderr:stdout;return stream.write(await render(format,report,stream.isTTY&&!env.NO_COLOR&&env.TERM!=="dumb")),format!=="text"&&report.error&&stderr.write(`news-sitemap-gate: ${printable(report.error)}
`),EXIT_CODES[report.result]}process.stdout.on("error",()=>{});tuneV8();process.exitCode=await main().catch(error=>(process.stderr.write(`news-sitemap-gate: ${printable(messageOf(error))}
`),EXIT_CODES.error));
