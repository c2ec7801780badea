// What is masked and what is not, and where a report may be written.
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { check } from "../src/engine/check.js";
import { readOptions } from "../src/engine/options.js";
import { writeReportFile } from "../src/engine/report-file.js";
import { mask, maskAll, secretsOf } from "../src/shared/secrets.js";
import { runAction, startGitHub } from "./support/action.js";
import { command, folderWith, gate } from "./support/gate.js";
import { redirect, serve } from "./support/server.js";
import { many, single, SITE } from "./support/sitemaps.js";

const ofUrl = (url) => secretsOf({ headers: [], urls: [url], tokens: [] });
const ofToken = (token) => secretsOf({ headers: [], urls: [], tokens: [token] });

test.each([
  ["?sig=Zq9'xW7pLm2Kv", "?sig=***"],
  ["?auth[token]=abcdefghij", "?auth[token]=***"],
  ["?page=2&v=Zq9xW7pLm2Kv#top", "?page=2&v=***#top"],
  ["?Zq9xW7pLm2Kv", "?***"],
  ["?Zq9xW7pLm2Kv==", "?***=="],
  ["?id=839201748392", "?id=***"],
  ["?key=abc", "?***"],
  ["?k=Zq9xW7", "?***"],
  ["?section=politics", "?***"],
])("the query %s is shown as %s", (query, shown) => {
  const url = `${SITE}/n.xml${query}`;
  for (const text of [url, new URL(url).href]) expect(mask(text, ofUrl(url))).toBe(`${SITE}/n.xml${shown}`);
});

test.each([
  `${SITE}/?feed=news-sitemap`,
  `${SITE}/?type=news&page=12&lang=pt-BR&empty=`,
  `${SITE}/?date=2026-01-02&day=20260102&from=2026-01-02T10%3A00%3A00Z`,
  `${SITE}/?sitemap`,
  "dist/??/Editions/*.xml",
])("%s holds no secret", (url) => {
  expect(ofUrl(url)).toEqual([]);
});

test.each([
  ["user-agent", "Googlebot", "Googlebot"],
  ["Accept", "application/xml", "application/xml"],
  ["Cache-Control", "no-cache", "no-cache"],
  ["Origin", SITE, SITE],
  ["Referer", `${SITE}/?token=Zq9xW7pLm2Kv`, `${SITE}/?token=***`],
  ["Accept-Token", "Zq9xW7pLm2Kv", "***"],
  ["X-User-Agent", "Zq9xW7pLm2Kv", "***"],
])("the header %s: %s is shown as %s", (name, value, shown) => {
  expect(mask(value, secretsOf({ headers: [[name, value]], urls: [], tokens: [] }))).toBe(shown);
});

test("a plain word stays legible away from its name", () => {
  const text = "/politics/a is about politics, says news-sitemap-gate";
  expect(mask(text, ofUrl(`${SITE}/?section=politics&key=news-sitemap`))).toBe(text);
});

describe("an echo", () => {
  const SECRET = `Zq9 x/W7&p"Lé\\m'2K+v`;
  const secrets = ofToken(SECRET);
  const each = (spell) => (text) => Array.from(text, (c) => spell(c.charCodeAt(0), c)).join("");
  const encodings = {
    percent: encodeURIComponent,
    "percent for all": (text) => Buffer.from(text).toString("hex").replace(/../g, "%$&"),
    form: (text) => new URLSearchParams({ a: text }).toString().slice(2),
    xml: (text) => text.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("é", "&eacute;"),
    decimal: each((code) => `&#${code};`),
    hexadecimal: each((code) => `&#x${code.toString(16)};`),
    json: (text) => JSON.stringify(text).slice(1, -1).replaceAll("/", "\\/"),
    unicode: each((code) => `\\u${code.toString(16).padStart(4, "0")}`),
  };

  test("is masked in any two encodings, one within the other", () => {
    for (const inner of [String, ...Object.values(encodings)])
      for (const outer of Object.values(encodings)) expect(mask(`<${outer(inner(SECRET))}>`, secrets)).toBe("<***>");
  });

  test("is masked when each character has an encoding of its own", () => {
    // Whatever writes backslash escapes leaves no backslash bare, so those do not mix.
    const { percent, form, xml, decimal, hexadecimal } = encodings;
    const choices = fc.array(fc.constantFrom(String, percent, form, xml, decimal, hexadecimal), {
      minLength: 20,
      maxLength: 20,
    });
    const property = fc.property(choices, (chosen) => {
      expect(mask(`<${Array.from(SECRET, (c, at) => chosen[at](c)).join("")}>`, secrets)).toBe("<***>");
    });
    fc.assert(property, { seed: 1 });
  });

  test("is masked as a URL rewrites it", () => {
    expect(mask(new URL(`${SITE}/${SECRET}?${SECRET}`).href, secrets)).toBe(`${SITE}/***?***`);
  });

  test.each(["", "a", "ab", "user:"])("is masked in base64 after %j", (before) => {
    for (const alphabet of ["base64", "base64url"])
      expect(mask(Buffer.from(`${before}${SECRET}!`).toString(alphabet), secrets)).toMatch(/^.{0,7}\*\*\*.{0,5}$/);
  });

  test.each(Object.entries(encodings))("is masked wherever %s is cut short", (_, encode) => {
    const echo = encode(SECRET);
    const [first, last] = [encode(SECRET.slice(0, 4)).length, echo.length - encode(SECRET.slice(-4)).length];
    for (let at = first; at <= last; at++) {
      expect(mask(`<${echo.slice(0, at)}…`, secrets)).toBe("<***…");
      expect(mask(`…${echo.slice(at)}>`, secrets)).toBe("…***>");
    }
    expect(mask(`…${encode(SECRET.slice(3, -3))}…`, secrets)).toBe("…***…");
  });

  test.each(["\\", "%25", "&amp;", "…", "…Zq", "&#"])("is found after a long run of %s", (unit) => {
    const run = unit.repeat(50_000);
    expect(mask(`${run} ${SECRET}`, secrets) === `${run} ***`).toBe(true);
  });
});

test("the gate's own words are left for readers of the report to match on", () => {
  const own = {
    rule: "element-missing",
    severity: "element-missing",
    engine: "element-missing",
    now: "element-missing",
  };
  expect(maskAll([{ ...own, message: "element-missing" }], ofToken("element-missing"))).toEqual([
    { ...own, message: "***" },
  ]);
});

test("progress is masked", async () => {
  const { origin } = await serve(() => ({ "*": many(2) }));
  const shown = [];
  const options = await readOptions((name) => (name === "sitemaps" ? [`${origin}/news.xml?sig=Zq9'xW7pLm2Kv`] : []));
  await check(options, { workspace: folderWith(), onRequest: (url) => shown.push(url) });
  expect(shown).toContain(`${origin}/news.xml?sig=***`);
  expect(shown.join()).not.toContain("xW7p");
});

describe("in a run, secrets", () => {
  const SECRET = "tok&en/9f8e7d6c5b4a";
  const sound = many(2);

  test("go to the target's origin only", async () => {
    const other = await serve(() => ({ "/news.xml": sound }));
    const target = await serve(() => ({ "/news.xml": redirect(`${other.origin}/news.xml`) }));
    const url = `http://desk:p%40ss@${target.host}/news.xml`;
    expect(
      (await gate({}, { sitemaps: url, site: SITE, headers: `X-Key: ${SECRET}`, "allow-hosts": other.host })).result,
    ).toBe("pass");
    expect(target.requests[0].headers).toMatchObject({ "x-key": SECRET, authorization: `Basic ${btoa("desk:p@ss")}` });
    expect(Object.keys(other.requests[0].headers).sort()).toEqual([
      "accept",
      "accept-encoding",
      "connection",
      "host",
      "user-agent",
    ]);
  });

  test("appear in no output, whole, encoded or cut short", async () => {
    const escaped = SECRET.replace("&", "&amp;");
    const echo = single({
      date: "x".repeat(45) + escaped,
      language: escaped,
      loc: `${SITE}/é?${encodeURIComponent(SECRET)}`,
    });
    const { origin } = await serve(() => ({ "/news.xml": echo }));
    const github = await startGitHub();
    const run = await runAction(
      github,
      {},
      { sitemaps: `${origin}/news.xml`, headers: `Authorization: Bearer ${SECRET}`, "report-file": "r.json" },
    );
    expect(run.annotations("add-mask")).toContain(`::add-mask::${SECRET}`);
    const outputs = [
      run.stdout.replace(/^::add-mask.*/gm, ""),
      run.summary,
      github.comments[0].body,
      readFileSync(join(run.cwd, "r.json"), "utf8"),
    ];
    for (const output of outputs) expect(output).toContain("***");
    expect(outputs.join()).not.toMatch(/9f8e|tok&/);
  });

  test.each([
    [["--headers", "no colon 9f8e7d6c"]],
    [["--headers", "x-key:", "9f8e7d6c"]],
    [["http://desk:9f8e/7d6c@127.0.0.1/"]],
    [["'http://desk:9f8e@127.0.0.1/'"]],
    [["desk:9f8e@127.0.0.1/news.xml"]],
    [["127.0.0.1/?access_token=9f8e7d6c5b"]],
  ])("are not repeated in a refusal (%#)", async (args) => {
    const { code, stderr } = await command({}, args);
    expect([code, stderr.includes("9f8e")]).toEqual([2, false]);
  });
});

describe("a report file", () => {
  test.each([
    ["the file", "kept.txt", "link"],
    ["a file to be", "new.json", "link"],
    ["a folder", ".", "link/a/report.json"],
    ["a folder to be", "new", "link/report.json"],
  ])("is not written through a link to %s outside", (_, target, path) => {
    const [outside, workspace] = [folderWith({ "kept.txt": "mine" }), folderWith()];
    symlinkSync(join(outside, target), join(workspace, "hop"));
    symlinkSync("hop", join(workspace, "link"));
    for (const named of [path, join(workspace, path)])
      expect(() => writeReportFile(workspace, named, "{}")).toThrow(/link .* out of the workspace/);
    expect([readdirSync(outside), readFileSync(join(outside, "kept.txt"), "utf8")]).toEqual([["kept.txt"], "mine"]);
  });

  test("is written through links that stay inside, in a workspace that is itself a link", () => {
    const [real, workspace] = [folderWith(), join(folderWith(), "workspace")];
    symlinkSync(real, workspace);
    symlinkSync("build/reports", join(real, "out"));
    writeReportFile(workspace, "out/r.json", "{}");
    expect(readFileSync(join(real, "build/reports/r.json"), "utf8")).toBe("{}");
  });

  test("is written outside when it is plainly named so", () => {
    const [outside, workspace] = [folderWith(), folderWith()];
    writeReportFile(workspace, join(outside, "a.json"), "{}");
    writeReportFile(workspace, relative(workspace, join(outside, "b.json")), "{}");
    expect(readdirSync(outside)).toEqual(["a.json", "b.json"]);
  });

  test("is refused when its links form a loop", () => {
    const workspace = folderWith();
    symlinkSync("r.json", join(workspace, "r.json"));
    expect(() => writeReportFile(workspace, "r.json", "{}")).toThrow(/loop/);
  });
});
