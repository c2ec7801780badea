// Runs the product: from its source in this process, or as the built command.
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { check } from "../../src/engine/check.js";
import { readOptions } from "../../src/engine/options.js";
import { plainText } from "../../src/shared/message.js";
import { NOW } from "./sitemaps.js";

export function folderWith(files = {}) {
  const folder = mkdtempSync(join(process.env.GATE_SCRATCH, "site-"));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** As `folderWith`, with all but the usual build output tracked by git. */
export function checkoutWith(files) {
  const cwd = folderWith({ ".gitignore": "dist\n_site\n.next\n", ...files });
  for (const args of [
    ["init", "-q"],
    ["add", "-A"],
  ])
    execFileSync("git", args, { cwd });
  return cwd;
}

export const asFolder = (files) => (typeof files === "string" ? files : folderWith(files));

/** The report, with its sentences as text, its findings in one list, their rules, and the sitemaps' sources. */
export async function gate(files, options = {}, host = {}) {
  const given = { now: NOW, ...options };
  const workspace = asFolder(files);
  const parsed = await readOptions((name) => [given[name] ?? []].flat().map(String), workspace);
  const report = await check(parsed, { workspace, ...host });
  // Files go fastest while they are new, before the system has written them to the disk.
  if (workspace !== files) rmSync(workspace, { recursive: true, force: true, maxRetries: 3 });
  const findings = report.causes
    .flatMap((cause) => cause.findings)
    .map((finding) => ({ ...finding, message: plainText(finding.message) }));
  return {
    ...report,
    error: report.error && plainText(report.error),
    notes: report.notes.map(plainText),
    skipped: report.skipped.map(({ source, reason }) => ({ source, reason: plainText(reason) })),
    findings,
    rules: [...new Set(findings.map(({ rule }) => rule))],
    sources: report.sitemaps.map(({ source }) => source),
  };
}

export const gateFile = (content, options = {}) => gate({ "news.xml": content }, { sitemaps: "news.xml", ...options });

export async function runBundle(name, args, cwd, env = {}) {
  const child = spawn(process.execPath, [resolve(process.env.GATE_DIST, name), ...args], {
    cwd,
    env: { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, ...env },
  });
  const exit = new Promise((done) => child.on("close", done));
  const [stdout, stderr, code] = await Promise.all([text(child.stdout), text(child.stderr), exit]);
  return { stdout, stderr, code, cwd };
}

export const command = (files, args = [], env = {}) =>
  runBundle("cli.js", ["--now", NOW, ...args], asFolder(files), env);
