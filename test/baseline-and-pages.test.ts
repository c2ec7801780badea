// Baselines and article pages, end to end.
import { describe, expect, test } from "vitest";
import { runAction, startGitHub } from "./support/action.js";
import { command, gate } from "./support/gate.js";
import { html, reply, serve } from "./support/server.js";
import { entry, hoursAgo, indexOf, many, range, single, SITE, urlset } from "./support/sitemaps.js";

const untitled = { title: null };
const known = async (files, options = {}) =>
  (await gate(files, { baseline: "base", ...options })).findings.map((finding) => finding.known);

describe("a fault is known", () => {
  test.each([
    ["for the same article", urlset(entry(1, untitled), entry(2)), urlset(entry(2), entry(1, untitled)), [true]],
    ["not for another article", urlset(entry(1, untitled), entry(2)), urlset(entry(1), entry(2, untitled)), [false]],
    ["for a new article when all had it", many(2, untitled), many(3, untitled), [true, true, true]],
    [
      "not for a new article when only some had it",
      urlset(entry(1, untitled), entry(2)),
      urlset(entry(3, untitled)),
      [false],
    ],
    ["not for another element", single(untitled), single({ name: null }), [false]],
    ["for the same file", ` ${single()}`, `\n${many(2)}`, [true]],
    ["never for a file that cannot be parsed", single({ title: "&" }), single({ title: "&" }), [false]],
  ])("%s", async (_, before, after, expected) => {
    expect(await known({ "base/news.xml": before, "public/news.xml": after })).toEqual(expected);
  });

  test("per template, where sitemaps have their own", async () => {
    const before = { "base/en/news.xml": single(untitled), "base/de/news.xml": urlset(entry(2)) };
    const after = { "en/news.xml": urlset(entry(3, untitled)), "de/news.xml": urlset(entry(4, untitled)) };
    const { findings } = await gate({ ...before, ...after }, { baseline: "base" });
    expect(findings.map(({ source, known }) => [source, known])).toEqual([
      ["de/news.xml", false],
      ["en/news.xml", true],
    ]);
  });

  test("between single files of any name, and never for an absent sitemap", async () => {
    expect(await known({ "old.xml": ` ${single()}`, "new.xml": ` ${single()}` }, { baseline: "old.xml" })).toEqual([
      true,
    ]);
    const site = { "news.xml": single(), "index.xml": indexOf(`${SITE}/news.xml`, `${SITE}/news-2.xml`) };
    const base = Object.entries(site).map(([path, xml]) => [`base/${path}`, xml]);
    expect(await known({ ...site, ...Object.fromEntries(base) })).toEqual([false]);
  });

  test("per sitemap that robots.txt blocks", async () => {
    const site = (prefix, rule) => ({
      [`${prefix}/en/news.xml`]: single(),
      [`${prefix}/de/news.xml`]: single(),
      [`${prefix}/robots.txt`]: `User-agent: *\nDisallow: ${rule}`,
    });
    expect(
      await known(
        { ...site("base", "/de/"), ...site("out", "/*.xml") },
        { sitemaps: "out", rules: "robots-not-listed=off" },
      ),
    ).toEqual([false, true]);
  });

  test("for an old article that the moving median has caught up with", async () => {
    const latest = (newest) => urlset(range(20, newest).map((day) => entry(day, { date: hoursAgo(day * 24 + 1) })));
    expect(await known({ "base/news.xml": latest(1), "news.xml": latest(0) })).not.toContain(false);
  });

  test("beyond the findings that a report keeps", async () => {
    const file = (last) =>
      urlset(
        range(1100).map((id) => entry(id, untitled)),
        entry(2000, last),
      );
    const { findings, baseline } = await gate(
      { "base/news.xml": file({}), "news.xml": file(untitled) },
      { baseline: "base" },
    );
    expect([findings[0].article, findings[0].known, baseline.known]).toEqual([`${SITE}/story/2000`, false, 1101]);
  });

  test("on a page, but only if the baseline has pages", async () => {
    const after = { "news.xml": many(2), "story/1.html": "<p>Ferry</p>" };
    expect(
      await known({ ...after, "base/news.xml": many(2), "base/story/1.html": "<p>Ferry</p>" }, { "check-articles": 2 }),
    ).toEqual([true]);
    expect(await known({ ...after, "base/news.xml": many(2) }, { "check-articles": 2 })).toEqual([false]);
  });
});

test.each([
  [
    "a repaired value",
    { "base/news.xml": single({ language: "en-US" }), "news.xml": single() },
    ["news-language-form"],
  ],
  [
    "a repaired page",
    {
      "base/news.xml": single(),
      "base/story/1.html": "<html lang=de>",
      "news.xml": single(),
      "story/1.html": "<html lang=en>",
    },
    ["article-language-mismatch"],
  ],
  [
    "no value that got worse",
    { "base/news.xml": single({ language: "en-US" }), "news.xml": single({ language: "english" }) },
    [],
  ],
  [
    "no rule that could not run",
    { "base/news.xml": single(), "base/robots.txt": "User-agent: *\nDisallow: /story", "news.xml": single() },
    [],
  ],
])("fixed: %s", async (_, files, expected) => {
  const { baseline } = await gate(files, { baseline: "base", "check-articles": 1 });
  expect(baseline.fixed.map(({ rule }) => rule)).toEqual(expected);
});

const mixed = {
  "base/news.xml": urlset(entry(1, untitled), entry(2, { language: "english" }), entry(3)),
  "news.xml": urlset(entry(1, untitled), entry(2), entry(3, { loc: "/story/3" })),
};

test.each([
  ["text", "txt"],
  ["markdown", "md"],
])("the %s report has new, then fixed, then known faults", async (format, extension) => {
  await expect((await command(mixed, ["--baseline", "base", "--format", format])).stdout).toMatchFileSnapshot(
    `golden/baseline.${extension}`,
  );
});

test("known faults get no annotation, no count and no new comment", async () => {
  const github = await startGitHub();
  const run = await runAction(github, { ...mixed, "news.xml": mixed["base/news.xml"] }, { baseline: "base" });
  expect([run.code, run.outputs.errors, run.annotations(""), github.writes]).toEqual([0, "0", [], []]);
});

describe("a baseline at a URL", () => {
  test.each([
    ["/news.xml", reply(404)],
    ["/news.xml", "<urlset"],
    ["/", reply(404)],
    ["/", html("<html>")],
  ])("counts as empty, and says so (%#)", async (path, route) => {
    const { origin } = await serve(() => ({ "*": route }));
    expect(await gate({ "news.xml": single() }, { baseline: origin + path })).toMatchObject({
      result: "pass",
      notes: [expect.stringMatching(/counts as empty/)],
    });
  });

  test.each(["/news.xml", "/"])("is unreadable when %s is refused", async (path) => {
    const { host } = await serve(() => ({ "*": reply(401) }));
    const { result, error } = await gate(
      { "news.xml": single() },
      { baseline: `http://a:pw@${host}${path}`, "fail-on": "never" },
    );
    expect([result, error]).toEqual(["error", expect.stringMatching(/^The baseline "http:\/\/127[^@]*401/)]);
  });

  test("gets no headers, even on the target's origin, and pairs across base paths", async () => {
    const site = await serve((o) => ({
      "/news-sitemap.xml": many(9, { origin: o }),
      "/pr-1/news-sitemap.xml": many(9, { origin: `${o}/pr-1` }),
    }));
    expect(
      (await gate({}, { sitemaps: `${site.origin}/pr-1/`, baseline: site.origin, headers: "x-key: 1" })).rules,
    ).toEqual([]);
    expect(
      site.requests.filter(({ url }) => url === "/news-sitemap.xml").map(({ headers }) => headers["x-key"]),
    ).toEqual([undefined]);
  });
});
