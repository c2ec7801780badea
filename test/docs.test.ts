import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { GENERATED } from "../scripts/generated.js";
import { RULES_PAGE } from "../src/report/phrases.js";
import { command } from "./support/gate.js";

test.each(Object.keys(GENERATED))("%s agrees with the table of options (npm run docs)", (path) => {
  expect(readFileSync(path, "utf8")).toBe(GENERATED[path]);
});

test("the README shows the comment that the example gets", async () => {
  const { stdout } = await command(process.cwd(), [
    "examples/broken",
    "--format",
    "markdown",
    "--rules",
    "news-title-extra=off",
  ]);
  const quoted = stdout.trim().replaceAll(RULES_PAGE, "docs/rules.md").replace(/^/gm, "> ").replace(/ $/gm, "");
  expect(readFileSync("README.md", "utf8")).toContain(quoted);
});
