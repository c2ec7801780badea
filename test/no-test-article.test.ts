import { expect, test } from "vitest";
import { checkoutWith, command } from "./support/gate.js";
import { entry, urlset } from "./support/sitemaps.js";

async function rehearseWith(path: string) {
  const files = { "news.xml": urlset(entry(1)), [path]: "---\ntitle: Ferry\ndate: 2020-05-01\n---\n" };
  const { code, stdout, stderr } = await command(checkoutWith(files), ["--rehearse", "exit 0"]);
  expect(code).toBe(2);
  return stdout + stderr;
}

test("where no file can be a model, the message says so and does not blame the query", async () => {
  const message = await rehearseWith("articles/ferry.html");
  expect(message).toContain("wrote no content files");
  expect(message).not.toContain("query");
});

test("where files were written, the message names their model", async () => {
  expect(await rehearseWith("articles/ferry.md")).toContain('copies of "articles/ferry.md"');
});
