import { cpSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Puts the bundles where no node_modules is, in a folder whose name needs escaping in a URL. */
export default function setup() {
  const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), "gate-test-")));
  const installed = join(scratch, "gate é 100%");
  for (const name of ["dist", "package.json"]) cpSync(name, join(installed, name), { recursive: true });
  Object.assign(process.env, { GATE_SCRATCH: scratch, GATE_DIST: join(installed, "dist") });
  return () => rmSync(scratch, { recursive: true, force: true });
}
