// Proves the gate and its advice on the sites in examples/, with their real frameworks.
// Usage: npm run test:frameworks -- [SITE...] [--keep DIR]. Needs Node 24, git, the npm registry and what .ci/run installs.
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { SITES } from "./sites.js";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { keep: { type: "string" } } });
const unknown = positionals.find((name) => !Object.hasOwn(SITES, name));
if (unknown !== undefined) {
  console.error(`There is no site "${unknown}". The sites are ${Object.keys(SITES).join(", ")}.`);
  process.exit(2);
}

const names = Object.keys(SITES).filter((name) => positionals.length === 0 || positionals.includes(name));
const folder = values.keep ?? mkdtempSync(join(tmpdir(), "frameworks-"));
mkdirSync(folder, { recursive: true });
const waiting = [...names];
let failed = 0;

/** A proof waits for each of its commands, so every site gets a process of its own. */
async function proveWaitingSites(): Promise<void> {
  for (let name = waiting.shift(); name; name = waiting.shift()) {
    const child = fork(new URL("prove-site.ts", import.meta.url), [name, realpathSync(folder)]);
    await once(child, "close");
    if (child.exitCode !== 0) failed++;
  }
}

// A build seldom keeps more than one core busy.
await Promise.all([proveWaitingSites(), proveWaitingSites()]);
if (values.keep === undefined) rmSync(folder, { recursive: true });
console.log(`${names.length - failed} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;
