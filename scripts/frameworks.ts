// Builds the sites in examples/ with their real frameworks, and checks each as the README says, sound and broken in two ways.
// Usage: npm run test:frameworks -- [SITE...] [--keep DIR]. Needs Node 24, git, Hugo and the npm registry.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { JsonReport } from "../src/model/report.js";

/** Replaces text on the one line of a site's template that has it. */
type Edit = readonly [from: string, to: string];

interface Site {
  readonly example: string;
  readonly install?: string;
  readonly build: string;
  /** The file that writes the news tags. */
  readonly template: string;
  /** Makes the template a route that no build renders, so that the gate has to ask for `start`. */
  readonly perRequest?: Edit;
  readonly breakDate: Edit;
  /** Makes the query return nothing. It is in the template, unless `queryFile` is given. */
  readonly breakQuery: Edit;
  readonly queryFile?: string;
}

const NOW = "2026-03-10T12:00:00Z";
const CLI = resolve("dist/cli.js");
const ENV = { ...process.env, SITE_NOW: NOW, NEXT_TELEMETRY_DISABLED: "1", ASTRO_TELEMETRY_DISABLED: "1" };
const NPM_INSTALL = "npm ci --ignore-scripts --no-audit --no-fund --prefer-offline";
const TO_UTC_STRING: Edit = ["toISOString", "toUTCString"];
const NO_DAYS: Edit = ["< TWO_DAYS", "< 0"];
const NPM_SITE = { install: NPM_INSTALL, build: "npm run build", breakDate: TO_UTC_STRING, breakQuery: NO_DAYS };

const NEXT: Site = { ...NPM_SITE, example: "next", template: "app/news-sitemap.xml/route.js" };
const SITES: Record<string, Site> = {
  hugo: {
    example: "hugo",
    build: `hugo --clock ${NOW}`,
    template: "layouts/home.news.xml",
    breakDate: ["2006-01-02T15:04:05Z07:00", "2 Jan 2006 15:04"],
    breakQuery: ['"gt"', '"lt"'],
  },
  eleventy: { ...NPM_SITE, example: "eleventy", template: "src/news-sitemap.njk", queryFile: "eleventy.config.js" },
  astro: { ...NPM_SITE, example: "astro", template: "src/pages/news-sitemap.xml.ts" },
  next: NEXT,
  "next-dynamic": { ...NEXT, perRequest: ["force-static", "force-dynamic"] },
};

/** Gives what the command printed, once it has exited as expected. */
function run(cwd: string, expected: number, command: string, args?: string[]): { stdout: string; all: string } {
  const options = { cwd, env: ENV, encoding: "utf8", shell: !args, timeout: 300_000 } as const;
  const { status, stdout, stderr, error } = spawnSync(command, args ?? [], options);
  assert.ifError(error);
  const all = stdout + stderr;
  assert(
    status === expected,
    `${[command, ...(args ?? [])].join(" ")} exited with ${status}, not ${expected}:\n${all}`,
  );
  return { stdout, all };
}

/** Gives the number of the line that it changed. */
function edit(path: string, [from, to]: Edit): number {
  const text = readFileSync(path, "utf8");
  const [before = "", ...rest] = text.split(from);
  assert(rest.length === 1, `${path} must have ${from} once.`);
  writeFileSync(path, text.replace(from, to));
  return before.split("\n").length;
}

/** Throws at the first surprise, and otherwise says what it saw. */
function prove(site: Site, checkout: string): string {
  const template = join(checkout, site.template);
  const options = ["--now", NOW];
  const gate = (expected: number, ...more: string[]): ReturnType<typeof run> =>
    run(checkout, expected, process.execPath, [CLI, ...options, ...more]);
  const buildAndCheck = (expected: number): JsonReport => {
    run(checkout, 0, site.build);
    return JSON.parse(gate(expected, "--format", "json").stdout) as JsonReport;
  };

  cpSync(join("examples", site.example), checkout, { recursive: true });
  if (site.perRequest) edit(template, site.perRequest);
  run(checkout, 0, "git init --quiet && git add --all");
  if (site.install) run(checkout, 0, site.install);
  run(checkout, 0, site.build);

  if (site.perRequest) {
    const advice = gate(2).all;
    const start = /"start: ([^"]+)"/.exec(advice)?.[1];
    assert(start && advice.includes(site.template), `Expected ${site.template} and a line to add in:\n${advice}`);
    options.push("--start", start);
  }
  const sound = JSON.parse(gate(0, "--format", "json").stdout) as JsonReport;
  assert.deepEqual([sound.findings, sound.counts.articles, sound.pages], [[], 3, { compared: 3, skipped: 0 }]);

  const line = edit(template, site.breakDate);
  const invalid = buildAndCheck(1).findings.filter(({ rule }) => rule === "date-invalid");
  assert.equal(invalid.length, 3, "Expected date-invalid 3 times.");
  const places = new Set(invalid.map(({ writtenAt }) => `${writtenAt?.source ?? ""}:${writtenAt?.line ?? ""}`));
  assert.deepEqual([...places], [`${site.template}:${line}`], "The findings do not lead to the edited line.");

  edit(join(checkout, site.queryFile ?? site.template), site.breakQuery);
  const missing = buildAndCheck(1).findings.map(({ rule, selectedBy }) => [rule, selectedBy?.generator.path]);
  assert.deepEqual(missing, [["news-articles-missing", site.template]]);
  return `passes with ${options.join(" ")}, and fails after an edit of ${site.template}:${line}, and with an empty query`;
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { keep: { type: "string" } } });
const unknown = positionals.find((name) => !Object.hasOwn(SITES, name));
if (unknown !== undefined) {
  console.error(`There is no site "${unknown}". The sites are ${Object.keys(SITES).join(", ")}.`);
  process.exit(2);
}

const chosen = Object.entries(SITES).filter(([name]) => positionals.length === 0 || positionals.includes(name));
const folder = values.keep ?? mkdtempSync(join(tmpdir(), "frameworks-"));
mkdirSync(folder, { recursive: true });
let failed = 0;
for (const [name, site] of chosen) {
  const checkout = join(folder, name);
  try {
    // This throws if a kept checkout is in the way, whose old output could pass for new.
    mkdirSync(checkout);
    console.log(`ok   ${name} ${prove(site, checkout)}`);
  } catch (error) {
    failed++;
    console.log(`FAIL ${name}: ${(error as Error).message}`);
  }
}
if (values.keep === undefined) rmSync(folder, { recursive: true });
console.log(`${chosen.length - failed} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;
