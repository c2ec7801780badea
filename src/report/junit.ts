// JUnit XML: a test for each sitemap and for each cause. A cause fails if it blocks.
import type { Cause, Report } from "../model/report.js";
import type { Message } from "../shared/message.js";
import { printable } from "./escape.js";
import { headingOf } from "./headings.js";
import { blockedSources, headline } from "./phrases.js";
import { causeBlock } from "./text.js";

/** Lone surrogates and control characters cannot stand in XML, even as references. */
const escape = (text: Message): string =>
  printable(text)
    .replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`)
    .replace(/\p{Cs}/gu, "\uFFFD");

const testCase = (group: string, name: Message, body = "", file?: string): string =>
  `    <testcase classname="${escape(group)}" name="${escape(name)}"${file ? ` file="${escape(file)}"` : ""}>${body}</testcase>\n`;

function causeCase(cause: Cause, all: Cause[]): string {
  const [{ message, writtenAt, path }] = cause.findings;
  const details = causeBlock(cause, all).split("\n").map(escape).join("&#10;");
  const body = cause.blocks
    ? `<failure type="${cause.rule}" message="${escape(message)}">${details}</failure>`
    : `<system-out>${details}</system-out>`;
  return testCase(cause.rule, headingOf(cause, all), body, writtenAt?.path ?? path);
}

export function renderJunit(report: Report): string {
  const { error, sitemaps, causes, now } = report;
  const faulty = blockedSources(causes);
  const cases = [
    ...(error === undefined
      ? []
      : [testCase("verdict", headline(report), `<error message="${escape(error)}">${escape(error)}</error>`)]),
    ...causes.map((cause) => causeCase(cause, causes)),
    ...sitemaps
      .filter(({ source, read }) => read && !faulty.has(source))
      .map(({ source }) => testCase("sitemap", source)),
  ];
  const counts = `tests="${cases.length}" failures="${causes.filter(({ blocks }) => blocks).length}" errors="${Number(error !== undefined)}"`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${counts}>
  <testsuite name="news-sitemap-gate" ${counts} timestamp="${now.slice(0, 19)}">
${cases.join("")}  </testsuite>
</testsuites>
`;
}
