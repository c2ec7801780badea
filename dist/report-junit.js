const require = process.getBuiltinModule;
import{blockedSources,causeBlock,headingOf,headline,printable}from"./engine-check.js";import"./runtime.js";var escape=text=>printable(text).replace(/[&<>"]/g,sign=>`&#${sign.charCodeAt(0)};`).replace(new RegExp("\\p{Cs}","gu"),"\uFFFD"),testCase=(group,name,body="",file)=>`    <testcase classname="${escape(group)}" name="${escape(name)}"${file?` file="${escape(file)}"`:""}>${body}</testcase>
`;function causeCase(cause,all){let[{message,writtenAt,path}]=cause.findings,details=causeBlock(cause,all).split(`
`).map(escape).join("&#10;"),body=cause.blocks?`<failure type="${cause.rule}" message="${escape(message)}">${details}</failure>`:`<system-out>${details}</system-out>`;return testCase(cause.rule,headingOf(cause,all),body,writtenAt?.path??path)}function renderJunit(report){let{error,sitemaps,causes,now}=report,faulty=blockedSources(causes),cases=[...error===void 0?[]:[testCase("verdict",headline(report),`<error message="${escape(error)}">${escape(error)}</error>`)],...causes.map(cause=>causeCase(cause,
causes)),...sitemaps.filter(({source,read})=>read&&!faulty.has(source)).map(({source})=>testCase("sitemap",source))],counts=`tests="${cases.length}" failures="${causes.filter(({blocks})=>blocks).length}" errors="${+(error!==void 0)}"`;return`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${counts}>
  <testsuite name="news-sitemap-gate" ${counts} timestamp="${now.slice(0,19)}">
${cases.join("")}  </testsuite>
</testsuites>
`}export{renderJunit};
