const require = process.getBuiltinModule;
import{GateError,VERSION,check,codeOf,messageOf,optionsOf,printable,readOptions,render,renderServerLog,shorten,statOf,tuneV8}from"./engine-check.js";import{__commonJS,__require,__toESM}from"./runtime.js";var require_command=__commonJS({"builtin:node:util in src/cli/command.ts"(exports,module){module.exports=Object.create(__require("node:util"))}});var require_print=__commonJS({"builtin:node:fs in src/cli/print.ts"(exports,module){module.exports=Object.create(__require("node:fs"))}});var import_node_util=__toESM(require_command(),1);var DESCRIPTION_COLUMN=28,WRAPPED_LINE=/(?=\S)(.{1,70})(?: |$)/g;function row(flag,description){let lines=[...description.replaceAll("`","").matchAll(WRAPPED_LINE)].map(([,line])=>line),newLine=`
${" ".repeat(DESCRIPTION_COLUMN)}`,start=`  ${flag}`;return(start.length<DESCRIPTION_COLUMN?start.padEnd(DESCRIPTION_COLUMN):start+newLine)+lines.join(newLine)}function help(){return`Finds Google News sitemaps and validates them.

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
`}var import_node_fs=__toESM(require_print(),1);var DESCRIPTORS={stdout:1,stderr:2};function terminalOf(output){let stats=(0,import_node_fs.fstatSync)(DESCRIPTORS[output]);return stats.isCharacterDevice()&&stats.rdev!==statOf("/dev/null")?.rdev&&process[output].isTTY?process[output]:void 0}function print(output,text){let terminal=terminalOf(output);if(terminal)return void terminal.write(text);let bytes=Buffer.from(text);for(let written=0;written<bytes.length;)try{written+=(0,import_node_fs.writeSync)(DESCRIPTORS[output],bytes,written)}catch(error){
if(codeOf(error)!=="EAGAIN")return;Atomics.wait(new Int32Array(new SharedArrayBuffer(4)),0,0,1)}}var CLEAR_LINE="\r\x1B[K";function progressOn(stream){let requests=0;return{onRequest(url){stream?.write(CLEAR_LINE+shorten(`Request ${++requests}: ${printable(url)}`,(stream.columns||80)-2))},clear(){requests&&stream?.write(CLEAR_LINE)}}}var EXIT_CODES={pass:0,fail:1,error:2},FLAGS={...Object.fromEntries(optionsOf("command").map(([name,{isSwitch}])=>[name,{type:isSwitch?"boolean":"string",multiple:!0}])),explain:{type:"string"},help:{type:"boolean",short:"h"},version:{type:"boolean",short:"v"}},paint=(style,text)=>(0,import_node_util.styleText)(style,text,{validateStream:!1});function readFlags(){try{return(0,import_node_util.parseArgs)({options:FLAGS,allowPositionals:!0})}catch(error){throw new GateError(`${messageOf(error).replace(
/\.? To specify a positional[^]*|\.?$/,".")} See --help.`)}}async function main(){let{values,positionals}=readFlags();if(values.help??values.version)return print("stdout",values.help?help():`${VERSION}
`),0;if(typeof values.explain=="string")return print("stdout",(await import("./cli-explain.js")).explain(values.explain)),0;let parsed=await readOptions(name=>[...values[name]??[],...name==="sitemaps"?positionals:[]].map(String),process.cwd()),progress=progressOn(terminalOf("stderr")),report=await check(parsed,{workspace:process.cwd(),onRequest:progress.onRequest,onServerLog(lines){progress.clear(),print("stderr",renderServerLog(lines))}});progress.clear();let{format}=parsed.settings,output=format===
"text"&&report.result==="error"?"stderr":"stdout",useColor=terminalOf(output)!==void 0&&!process.env.NO_COLOR&&process.env.TERM!=="dumb";return print(output,await render(format,report,useColor?paint:void 0)),format!=="text"&&report.error&&print("stderr",`news-sitemap-gate: ${printable(report.error)}
`),EXIT_CODES[report.result]}tuneV8();process.exitCode=await main().catch(error=>(print("stderr",`news-sitemap-gate: ${printable(messageOf(error))}
`),EXIT_CODES.error));
