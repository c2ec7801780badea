// Rebuilds dist/xmljs.node and its licence notices. Needs Linux x64, Node 24, the npm registry, Python, make and g++.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ADDON_PLATFORM, currentPlatform } from "../src/sitemap/schema/native.js";
import { ADDON_NOTICES, joinNotices, noticeOf } from "./bundle/notices.js";

/** They are not in package.json, because libxmljs2 needs Node 22, and `npm ci` on Node 20 would warn of that. */
const PACKAGES = { libxmljs2: "0.37.0", nan: "2.22.2", "node-gyp": "11.5.0" };

if (currentPlatform() !== ADDON_PLATFORM) {
  console.error(`The addon is for ${ADDON_PLATFORM} (Node 24), and this is ${currentPlatform()}.`);
  process.exit(1);
}

const folder = mkdtempSync(join(tmpdir(), "xmljs-"));
const installed = (path: string): string => join(folder, "node_modules", path);
writeFileSync(join(folder, "package.json"), JSON.stringify({ dependencies: PACKAGES }));
// Its install script would download a binary that someone else built.
execFileSync("npm", ["install", "--ignore-scripts"], { cwd: folder, stdio: "inherit" });
execFileSync(installed(".bin/node-gyp"), ["rebuild", "--jobs", "max"], {
  cwd: installed("libxmljs2"),
  stdio: "inherit",
});
execFileSync("strip", ["-o", "dist/xmljs.node", installed("libxmljs2/build/Release/xmljs.node")]);

const libxml2 = `libxml2, in xmljs.node\n\n${readFileSync(installed("libxmljs2/vendor/libxml/Copyright"), "utf8")}`;
writeFileSync(ADDON_NOTICES, joinNotices([noticeOf(installed("libxmljs2")), noticeOf(installed("nan")), libxml2]));
rmSync(folder, { recursive: true });
