// A search that meets a name that is not UTF-8.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { folderWith, gate } from "./support/gate.js";
import { single } from "./support/sitemaps.js";

test.runIf(process.platform === "linux").each([
  ["caf\xe9/a/sitemap.xml", single(), [], "error"],
  ["caf\xe9/news.xml", "", [], "error"],
  ["caf\xe9.xml", single(), [], "error"],
  ["caf\xe9/sitemap.xml", single(), ["public/caf*"], "pass"],
  ["caf\xe9/index.xml", "<rss/>", [], "pass"],
  ["caf\xe9.xml", "<rss/>", [], "pass"],
])("stops only where a news sitemap may be (%#)", async (name, content, exclude, result) => {
  const workspace = folderWith({ "public/news.xml": single() });
  const bytesOf = (path) => Buffer.concat([Buffer.from(`${workspace}/public/`), Buffer.from(path, "latin1")]);
  mkdirSync(bytesOf(dirname(name)), { recursive: true });
  writeFileSync(bytesOf(name), content);
  const report = await gate(workspace, { exclude });
  expect([report.result, JSON.stringify(report).includes("not UTF-8")]).toEqual([result, result === "error"]);
});
