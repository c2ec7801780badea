// The report says what was checked, with a count, or why not and which input would check it.
import { expect, test } from "vitest";
import { plainText } from "../src/shared/message.js";
import { command, gate } from "./support/gate.js";
import { builtSite, gatePreview } from "./support/pages.js";
import { reply } from "./support/server.js";
import { many, single, urlset } from "./support/sitemaps.js";

const onDisk = (files, options) => () => gate(files, options);
const SOUND = builtSite(many(4), 4);
const BARE = { "dist/news.xml": many(4) };
const walled = () => gatePreview(builtSite(many(4), 0), { "*": reply(403) });

test.each([
  ["urls", true, /^URLs: read the pages of 4 of 4 articles/m, onDisk(SOUND)],
  ["urls", true, /^URLs: read the pages of 2 of 4 articles/m, onDisk(SOUND, { "check-articles": 2 })],
  ["urls", false, /^URLs: not checked.*"check-articles" is 0/m, onDisk(SOUND, { "check-articles": 0 })],
  ["urls", false, /^URLs: not checked.*"start"/m, onDisk(BARE)],
  ["urls", false, /^URLs: not checked.*"rehearse"/m, onDisk(builtSite(urlset(), 0))],
  ["urls", false, /^URLs: not checked.*"headers"/m, walled],
  ["completeness", true, /^Missing articles: 4 recent articles on the site, 4 listed/m, onDisk(SOUND)],
  ["completeness", true, /^Missing articles: 32 recent .* 10 listed/m, onDisk(builtSite(many(10), 32))],
  ["completeness", false, /^Missing articles: not checked.*"baseline"/m, onDisk(BARE)],
  ["completeness", false, /^Missing articles: not checked.*"sitemaps"/m, onDisk(SOUND, { sitemaps: "dist/news.xml" })],
  ["escaping", true, /^Escaping: 1 headline with/m, onDisk({ "news.xml": single({ title: "Fish &amp; ships" }) })],
  ["escaping", false, /^Escaping: not checked.*"rehearse"/m, onDisk(SOUND)],
])("%s is %s with %s", async (name, isChecked, words, run) => {
  const { checked, checks } = await run();
  expect([checked[name], checks.map(plainText).join("\n")]).toEqual([isChecked, expect.stringMatching(words)]);
});

test("the command prints it, and gives it in the JSON", async () => {
  const [text, json] = await Promise.all([command(SOUND), command(SOUND, ["--format", "json"])]);
  expect(text.stdout).toContain("4 recent articles on the site, 4 listed");
  expect(JSON.parse(json.stdout).checked).toEqual({ urls: true, completeness: true, escaping: false });
});
