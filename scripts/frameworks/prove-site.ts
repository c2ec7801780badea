// Proves one site, and prints the result. main.ts runs it with the site's name and a folder to work in.
import assert from "node:assert/strict";
import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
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

const [name = "", folder = ""] = process.argv.slice(2);
const checkout = new Checkout(join(folder, name));
const began = Date.now();
try {
  const seen = await setUpAndProve(SITES[name] ?? assert.fail("There is no such site."), checkout);
  assert.deepEqual(checkout.findProcesses(), [], "Processes were left behind.");
  console.log(`ok   ${name} (${Math.round((Date.now() - began) / 1000)} s) ${seen}`);
} catch (error) {
  console.log(`FAIL ${name}: ${(error as Error).message}`);
  process.exitCode = 1;
}
