// Proves the gate and its advice on the sites in examples/, with their real frameworks.
// Usage: npm run test:frameworks -- [SITE...] [--keep DIR]. Needs Node 24, git, the npm registry and what .ci/run installs.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Checkout } from "./checkout.js";
import { prove } from "./prove.js";
import type { Site } from "./site.js";
import { SITES } from "./sites.js";

async function setUpAndProve(site: Site, checkout: Checkout): Promise<string> {
  // This throws if a kept checkout is in the way, whose old output could pass for new.
  mkdirSync(checkout.folder);
  cpSync(join("examples", site.example), checkout.folder, { recursive: true });
  try {
    await site.setUp?.(checkout);
    checkout.run("git init --quiet && git add --all");
    return (site.prove ?? prove)(site, checkout);
  } finally {
    await site.cleanUp?.(checkout);
  }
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
  const checkout = new Checkout(join(realpathSync(folder), name));
  const began = Date.now();
  try {
    const seen = await setUpAndProve(site, checkout);
    assert.deepEqual(checkout.findProcesses(), [], "Processes were left behind.");
    console.log(`ok   ${name} (${Math.round((Date.now() - began) / 1000)} s) ${seen}`);
  } catch (error) {
    failed++;
    console.log(`FAIL ${name}: ${(error as Error).message}`);
  }
}
if (values.keep === undefined) rmSync(folder, { recursive: true });
console.log(`${chosen.length - failed} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;
