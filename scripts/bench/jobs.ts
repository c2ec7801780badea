// The programs that are timed, and how each shows what it did.
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { JsonReport } from "../../src/model/report.js";
import { NOW } from "./inputs.js";
import type { Facts, Job } from "./measure.js";

export const passes = (articles: number): Facts => ({ exit: 0, articles, errors: 0 });
export const fails = (articles: number, errors: number): Facts => ({ exit: 1, articles, errors });

function factsOf(stdout: string, stderr: string): Facts {
  if (!stdout) throw new Error(`There is no report: ${stderr}`);
  const { counts, engine, error, findings, baseline, pages, repairs } = JSON.parse(stdout) as JsonReport;
  const tracedTo = (kind: string): number => findings.filter(({ writtenAt }) => writtenAt?.kind === kind).length;
  return {
    ...counts,
    engine,
    error,
    generator: error?.match(/[\w./-]+route\.ts/)?.[0],
    inTemplate: tracedTo("generator"),
    inContent: tracedTo("content"),
    known: baseline?.known,
    pages: pages?.compared,
    corrected: repairs?.[0]?.corrected,
  };
}

export const node = (...args: string[]): Job => ({ argv: [process.execPath, ...args], expected: { exit: 0 } });

export const command = (cwd: string, expected: Facts, ...args: string[]): Job => ({
  ...node(resolve("dist/cli.js"), "--now", NOW, "--format", "json", ...args),
  cwd,
  expected,
  read: factsOf,
});

export const onWasm = (job: Job): Job => ({
  ...job,
  argv: job.argv.toSpliced(1, 0, "--no-addons"),
  expected: { ...job.expected, engine: "libxml2-wasm" },
});

export const xmllint = (files: string[]): Job => ({
  argv: ["xmllint", "--noout", "--schema", resolve("scripts/bench/light.xsd"), ...files],
  expected: { exit: 0, valid: files.length },
  read: (_, stderr) => ({ valid: stderr.match(/ validates$/gm)?.length }),
});

export function action(workspace: string, articles: number): Job {
  const [output, summary] = [join(workspace, "output"), join(workspace, "summary")];
  return {
    ...node(resolve("dist/action.js")),
    env: {
      GITHUB_WORKSPACE: workspace,
      GITHUB_OUTPUT: output,
      GITHUB_STEP_SUMMARY: summary,
      INPUT_NOW: NOW,
      INPUT_COMMENT: "never",
    },
    prepare() {
      for (const file of [output, summary]) writeFileSync(file, "");
    },
    expected: { exit: 0, articles },
    read: () => ({ articles: Number(/^articles<<.*\n(\d+)/m.exec(readFileSync(output, "utf8"))?.[1]) }),
  };
}

/** `check` in a process of its own, which has none of the command's set-up. */
export function libraryCheck(cwd: string, expected: Facts, options: object = {}): Job {
  const program = `
    const { check } = await import(${JSON.stringify(pathToFileURL("dist/index.js"))});
    const report = await check(${JSON.stringify({ now: NOW, ...options })});
    console.log(JSON.stringify(report));
    process.exitCode = ["pass", "fail", "error"].indexOf(report.result);`;
  return { ...node("--input-type=module", "-e", program), cwd, expected, read: factsOf };
}

/** `cold` is the import with the first call, and `warm` the median of the twenty calls that follow. */
export function library(file: string, articles: number): Job {
  const program = `
    const xml = (await import("node:fs")).readFileSync(${JSON.stringify(file)}, "utf8");
    const times = [];
    let articles = 0;
    while (times.length < 21) {
      const started = performance.now();
      const { checkSitemap } = await import(${JSON.stringify(pathToFileURL("dist/index.js"))});
      const { result, counts } = await checkSitemap(xml, { now: "${NOW}" });
      times.push(performance.now() - started);
      if (result === "pass") articles += counts.articles;
    }
    console.log(JSON.stringify({ articles, cold: times.shift(), warm: times.sort((a, b) => a - b)[10] }));`;
  return {
    ...node("--input-type=module", "-e", program),
    expected: { exit: 0, articles: 21 * articles },
    read: (stdout) => JSON.parse(stdout || "{}") as Facts,
  };
}
