// Rebuilds dist/xmljs.node from the libxmljs2 that the lock file pins. Needs Linux x64, Node 24, Python, make and g++.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { ADDON_PLATFORM, currentPlatform } from "../src/sitemap/schema/native.js";

if (currentPlatform() !== ADDON_PLATFORM) {
  console.error(`The addon is for ${ADDON_PLATFORM} (Node 24), and this is ${currentPlatform()}.`);
  process.exit(1);
}

const folder = mkdtempSync(join(tmpdir(), "xmljs-"));
const nodeGyp = createRequire(resolve("node_modules/libxmljs2/index.js")).resolve("node-gyp/bin/node-gyp.js");
for (const name of ["libxmljs2", "nan"]) {
  cpSync(join("node_modules", name), join(folder, "node_modules", name), { recursive: true });
}
const cwd = join(folder, "node_modules/libxmljs2");
execFileSync(process.execPath, [nodeGyp, "rebuild", "--jobs", "max"], { cwd, stdio: "inherit" });
execFileSync("strip", ["-o", "dist/xmljs.node", join(cwd, "build/Release/xmljs.node")]);
rmSync(folder, { recursive: true });
