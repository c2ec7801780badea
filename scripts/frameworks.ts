// Builds the sites in examples/ with their real frameworks, and checks each as the README says, sound and then broken.
// Usage: npm run test:frameworks -- [SITE...] [--keep DIR]. Needs Node 24, git, Hugo and the npm registry.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { Finding } from "../src/model/report.js";

/** Replaces text on the one line of a site's template that has it. */
type Edit = readonly [from: string, to: string];

interface Site {
  readonly example: string;
  readonly build: readonly string[];
  /** The file that writes the news tags. */
  readonly template: string;
  /** Makes the template a route that no build renders, so that the gate has to ask for `start`. */
  readonly perRequest?: Edit;
  readonly breakDate: Edit;
}

const NOW = "2026-03-10T12:00:00Z";
const CLI = resolve("dist/cli.js");
const ENV = { ...process.env, SITE_NOW: NOW, NEXT_TELEMETRY_DISABLED: "1", ASTRO_TELEMETRY_DISABLED: "1" };
const NPM_BUILD = ["npm install --ignore-scripts --no-audit --no-fund --prefer-offline", "npm run build"];
const TO_UTC_STRING: Edit = ["toISOString", "toUTCString"];

const NEXT: Site = {
  example: "next",
  build: NPM_BUILD,
  template: "app/news-sitemap.xml/route.js",
  breakDate: TO_UTC_STRING,
};
const SITES: Record<string, Site> = {
  hugo: {
    example: "hugo",
    build: [`hugo --clock ${NOW}`],
    template: "layouts/home.news.xml",
    breakDate: ["2006-01-02T15:04:05Z07:00", "2 Jan 2006 15:04"],
  },
  eleventy: { example: "eleventy", build: NPM_BUILD, template: "src/news-sitemap.njk", breakDate: TO_UTC_STRING },
  astro: { example: "astro", build: NPM_BUILD, template: "src/pages/news-sitemap.xml.ts", breakDate: TO_UTC_STRING },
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
  const build = (): void => {
    for (const command of site.build) run(checkout, 0, command);
  };

  cpSync(join("examples", site.example), checkout, { recursive: true });
  if (site.perRequest) edit(template, site.perRequest);
  run(checkout, 0, "git init --quiet && git add --all");
  build();

  if (site.perRequest) {
    const advice = gate(2).all;
    const start = /"start: ([^"]+)"/.exec(advice)?.[1];
    assert(start && advice.includes(site.template), `Expected ${site.template} and a line to add in:\n${advice}`);
    options.push("--start", start);
  }
  const sound = gate(0).all;
  assert(/\b3 articles\b/.test(sound) && sound.includes("No faults"), `Expected 3 sound articles in:\n${sound}`);

  const line = edit(template, site.breakDate);
  build();
  const broken = gate(1, "--format", "json").stdout;
  const { findings } = JSON.parse(broken) as { findings: Finding[] };
  const invalid = findings.filter(({ rule }) => rule === "date-invalid");
  assert(invalid.length === 3, `Expected date-invalid 3 times in:\n${broken}`);
  const places = new Set(invalid.map(({ writtenAt }) => `${writtenAt?.source ?? ""}:${writtenAt?.line ?? ""}`));
  assert.deepEqual([...places], [`${site.template}:${line}`], "The findings do not lead to the edited line.");
  return `passes with ${options.join(" ")}, and fails after an edit of ${site.template}:${line}`;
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
