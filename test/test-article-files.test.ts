import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { parse as parseYaml } from "yaml";
import { writeTestFiles } from "../src/repository/test-files.js";
import { folderWith } from "./support/gate.js";

const NOW = Date.parse("2026-06-10T12:00:00Z");
const [PUBLISHED, MODIFIED] = ["2026-06-10T10:00:00Z", "2026-06-10T11:00:00Z"];
const ARTICLE = { slug: "trial", title: "Trial: one", published: PUBLISHED, modified: MODIFIED };

beforeEach(() => void vi.stubEnv("TZ", "UTC"));

function written(files: Record<string, string>, article = ARTICLE) {
  const folder = folderWith(files);
  const { paths } = writeTestFiles(folder, [article], NOW, (path) => path.startsWith(join(folder, "left-out")));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), "utf8")]));
}

const OLD = "2026-05-01T08:00:00Z";
const post = (date = OLD, more = "", body = "Text.") => `---\ntitle: Ferry\ndate: ${date}\n${more}---\n${body}`;
const copyOf = (model: string, article = ARTICLE) =>
  written({ "news/ferry.md": model }, article)["news/trial.md"] ?? "";

describe("the text of a copy", () => {
  it("keeps every other byte", () => {
    const file = (title: string, date: string, updated: string) =>
      `\uFEFF---\r\n# note\r\npubDate:  "${date}" # day\r\ntitle: '${title}'\r\npublished: true\r\nupdatedAt: ${updated}\r\nupdatedBy: desk\r\nimage:\r\n  title: Quay\r\n  url: /quay.jpg\r\n---\r\ntitle: Text\r\n`;
    expect(copyOf(file("Ferry", "May 1 2026", OLD))).toBe(file("Trial: one", "Jun 10 2026", MODIFIED));
  });

  it("keeps TOML's bare dates and its tables", () => {
    const file = (title: string, date: string, aliases: string) =>
      `+++\ntitle = ${title} # note\n${aliases}date = ${date}\n[image]\ntitle = "Quay"\n+++\n`;
    expect(copyOf(file('"""\nFerry"""', "2026-05-01", 'aliases = [\n  "/old",\n]\n'))).toBe(
      file('"Trial: one"', "2026-06-10", "aliases = []\n"),
    );
  });

  it("writes Pelican's header without quotes", () => {
    expect(copyOf("Title: Ferry\nDate: 2026-05-01 08:00\nSlug: ferry\n\nText.")).toBe(
      `Title: Trial: one\nDate: 2026-06-10 10:00\nSlug: trial\n\nText.`,
    );
  });

  const title = `1: Fish & chips < 6, "Ann's" #1 \\ $& 港口 🎉`;
  it.each(["Ferry", "'Ferry'", '"Ferry"', ">-\n  Night\n  ferry", "Night\n  ferry"])(
    "replaces the YAML headline %j",
    (old) => {
      const copy = copyOf(`---\ntitle: ${old}\ndate: ${OLD}\n---\n`, { ...ARTICLE, title });
      expect(parseYaml(copy.slice(4, -4))).toEqual({ title, date: PUBLISHED });
    },
  );

  it.each(["'Ferry'", '"Night \\"ferry\\""'])("replaces the TOML headline %j", (old) => {
    const copy = copyOf(`+++\ntitle = ${old}\ndate = '${OLD}'\n+++\n`, { ...ARTICLE, title });
    expect({ ...parseToml(copy.slice(4, -4)) }).toEqual({ title, date: PUBLISHED });
  });

  it.each([
    ["slug: ferry", "slug: trial"],
    ["permalink: /2026/05/01/ferry/index.html", "permalink: /2026/06/10/trial/index.html"],
    ["permalink: /news/:title/", "permalink: /news/:title/"],
    ['url: "/news/ferry/"', 'url: "/news/trial/"'],
    ["seo:\n  canonical: https://example.com/ferry.html", "seo:\n  canonical: https://example.com/trial.html"],
    ["translationKey: ferry", "translationKey: trial"],
    ["seo:\n  title: Ferry", 'seo:\n  title: "Trial: one"'],
    ["dateISO: 2026-05-01", "dateISO: 2026-06-10"],
    ["seoTitle: Ferry", 'seoTitle: "Trial: one"'],
    ["aliases:\n- /old\n- /older\nauthor: desk", "aliases:\n  []\nauthor: desk"],
    ["redirect_from: /old/", "redirect_from: /trial/"],
    ["heading: Night ferry", 'heading: "Trial: one"'],
    ["showTitle: true", "showTitle: true"],
    ["expiryDate: 2030-01-01", "expiryDate: 2030-01-01"],
  ])("turns %j into %j", (before, after) => {
    expect(copyOf(post(OLD, `${before}\n`))).toBe(`---\ntitle: "Trial: one"\ndate: ${PUBLISHED}\n${after}\n---\nText.`);
  });

  it("gives new IDs of the same form", () => {
    const copy = copyOf(post("2026-05-01", "id: 17\nuuid: 11111111-1111-4111-8111-111111111111\n"));
    expect(copy).toMatch(/\nid: \d{10}\nuuid: 11111111-1111-4111-8111-(?!1{12})[\da-f]{12}\n/);
  });

  it.each([
    ["2026-05-01", "2026-06-10"],
    ["'2026/5/1'", "'2026/06/10'"],
    ["2026-05-01T08:00", "2026-06-10T10:00"],
    ["2026-05-01T08:00:00.123Z", "2026-06-10T10:00:00.000Z"],
    ["2026-05-01 08:00:00 +0530", "2026-06-10 15:30:00 +0530"],
    ['"2026-05-01T08:00:00-11:00"', '"2026-06-09T23:00:00-11:00"'],
    ["1 April 2026", "10 June 2026"],
    ["!!timestamp 2026-05-01", "!!timestamp 2026-06-10"],
    ["Fri, 01 May 2026 08:00:00 GMT", PUBLISHED],
  ])("has a date in the form of %s", (before, after) => {
    expect(copyOf(post(before))).toContain(`\ndate: ${after}\n`);
  });

  it.each([
    ["three dots at its end", "---\ntitle: A\ndate: DAY\n...\nText.\n\n---\n"],
    ["anchors and tags", "---\ntitle: &name !!str A\nauthor: &who desk\neditor: *who\ndate: DAY\n---\n"],
    ["flow style", "---\n{ title: A, tags: [sea],\n  date: DAY }\n---\n"],
    ["a margin", "---\n  title: A\n  date: DAY\n---\n"],
    ["a hidden cover", "---\ntitle: A\ndate: DAY\ncover:\n  hidden: true\n---\n"],
    ["JSON", '{\n  "title": "A",\n  "date": "DAY"\n}\nText.'],
    [
      "keys inside TOML's values",
      `+++\nnote = """\ndraft = true # ]\n"""\ntitle = "A"\ndate = DAY # date = 1\nseo = { title = "A" }\n+++\n`,
    ],
    ["a text of 3 MB", `---\ntitle: A\ndate: DAY\n---\n${"words ".repeat(500_000)}`],
  ])("is right with %s", (_, form) => {
    const expected = form.replace(/"?\bA\b"?/g, '"Trial: one"').replace("DAY", "2026-06-10");
    expect(copyOf(form.replace("DAY", "2026-05-01"))).toBe(expected);
  });

  it("has a zone where the code may read a time without one as local", () => {
    const files = { "dates.js": 'parse(date, "America/Lima")', "ferry.md": post("2026-05-01T08:00") };
    expect(written(files)["trial.md"]).toContain(`date: ${PUBLISHED}\n`);
  });

  it("follows the settings of its own site alone", () => {
    expect(written({ "docs/pelicanconf.py": "", "web/ferry.md": post() })["web/trial.md"]).toContain('"Trial: one"');
  });

  it("has a value of its own in place of an alias", () => {
    expect(copyOf(`---\ntitle: A\ndate: &day ${OLD}\nlastmod: *day\n---\n`)).toContain(
      `&day ${PUBLISHED}\nlastmod: ${MODIFIED}\n`,
    );
  });

  it("has the headline under a key that the template names", () => {
    const template = "<news:title>{{ .Params.kicker }}: {{ .Params.teaser }}</news:title>";
    const files = { "layouts/news.xml": template, "ferry.md": post(OLD, "kicker: Sea\nteaser: The ferry returns\n") };
    expect(written(files)["trial.md"]).toContain('kicker: Sea\nteaser: "Trial: one"\n');
  });

  it.each(["", "---\n"])("is as Pelican reads it, between %j", (fence) => {
    const file = (title: string, date: string, name: string) =>
      `${fence}Title: ${title}\nCover-Image: a.jpg\nDate: ${date}\nURL: news/${name}/\nSave_as: news/${name}/index.html\n${fence}\nText.`;
    expect(
      written({
        "pelicanconf.py": "TIMEZONE = 'Europe/Rome'",
        "ferry.md": file('"Ferry"', "2026-05-01 08:00", "ferry"),
      }),
    ).toEqual({
      "trial.md": file("Trial: one", PUBLISHED, "trial"),
    });
  });

  it.each([
    ["2026-05-01-ferry.md", "2026-06-10-trial.md"],
    ["2026-3-9-ferry.md", "2026-06-10-trial.md"],
    ["2026-05-01T08-00-00-ferry.md", "2026-06-10T12-00-00-trial.md"],
  ])("has its date in the name alone, in the site's zone, as %s has", (before, after) => {
    expect(written({ "hugo.toml": 'timeZone = "Europe/Rome"', [before]: "---\ntitle: Ferry\n---\n" })).toEqual({
      [after]: '---\ntitle: "Trial: one"\n---\n',
    });
  });
});

describe("the place of a copy", () => {
  it.each([
    [["ferry.md"], ["trial.md"]],
    [["news/ferry.de.md"], ["news/trial.de.md"]],
    [["news/ferry.de.md", "news/ferry.md"], ["news/trial.md"]],
    [["news/2026/05/01/ferry.md", "news/2025/04/02/market.md"], ["news/2026/06/10/trial.md"]],
    [["news/2026/05/ferry.md", "news/2026/05/quay.jpg"], ["news/2026/05/trial.md"]],
    [["news/2025/ferry.md", "news/2025/_index.md"], ["news/2025/trial.md"]],
    [["news/2026-05-01/index.md"], ["news/2026-06-10-trial/index.md"]],
    [["app/ferry/page.mdx"], ["app/trial/page.mdx"]],
    [["content/index.md", "content/news/ferry.md"], ["content/news/trial.md"]],
    [["news/_index.md", "archetypes/news.md", "node_modules/a/b.md", "dist/a.md", "left-out/a.md", ".github/a.md"], []],
  ])("of %j is %j", (paths, expected) => {
    expect(Object.keys(written(Object.fromEntries(paths.map((path) => [path, post()]))))).toEqual(expected);
  });

  it("stays beside a file that the model links to", () => {
    const files = { "news/2026/05/ferry.md": post("2026-05-01", "", "[Before](./quay.md)") };
    expect(Object.keys(written(files))).toEqual(["news/2026/05/trial.md"]);
  });

  it("has one name in folders that share their file names", () => {
    const files = { "en/ferry.md": post(), "de/ferry.md": post(), "blog/quay.md": `\n${post("2026-04-01")}` };
    expect(Object.keys(written(files)).sort()).toEqual(["blog/trial-3.md", "de/trial.md", "en/trial.md"]);
  });

  it.each([
    "headless: true",
    "eleventyExcludeFromCollections: true",
    "sitemap:\n  disable: true",
    "build:\n  list: never",
    "build: { list: local }",
  ])("is not that of a file with %j", (line) => {
    expect(written({ "news/ferry.md": post("2026-05-01", `${line}\n`) })).toEqual({});
  });

  it("is a whole bundle, with its translations", () => {
    const copy = copyOf(post());
    expect(
      written({ "news/ferry/index.md": post(), "news/ferry/index.de.md": post(), "news/ferry/img/quay.jpg": "JPEG" }),
    ).toEqual({
      "news/trial/index.md": copy,
      "news/trial/index.de.md": copy,
      "news/trial/img/quay.jpg": "JPEG",
    });
  });

  it("is each of the five largest folders", () => {
    const paths = [1, 2, 3, 4, 5, 6].flatMap((size) => Array.from({ length: size }, (_, n) => `f${size}/${n}.md`));
    expect(Object.keys(written(Object.fromEntries(paths.map((path) => [path, post()]))))).toEqual([
      "f6/trial.md",
      "f5/trial-2.md",
      "f4/trial-3.md",
      "f3/trial-4.md",
      "f2/trial-5.md",
    ]);
  });

  it("is never behind a link that leads out", () => {
    const [folder, outside] = [folderWith({ "news/2025/ferry.md": post(), "blog/a.md": post() }), folderWith({})];
    symlinkSync(outside, join(folder, "news/2026"));
    for (const name of ["trial.md", "trial-2.md"]) symlinkSync(join(outside, name), join(folder, "blog", name));
    execFileSync("git", ["init", "-q"], { cwd: folder });
    execFileSync("git", ["add", "."], { cwd: folder });
    expect(writeTestFiles(folder, [ARTICLE], NOW, () => false).paths).toEqual([]);
    expect(readdirSync(outside)).toEqual([]);
  });
});

describe("the model", () => {
  function bodyBeside(other: string) {
    const copy = written({ "news/a.md": post("2026-04-01", "", "older"), "news/b.md": other })["news/trial.md"];
    return copy?.split("\n").at(-1);
  }

  it("is the newest article", () => {
    expect(bodyBeside(post("2026-05-01", "draft: false\n", "newer"))).toBe("newer");
  });

  it("is the newest of a large archive", () => {
    const archive = Array.from({ length: 300 }, (_, n) => [`news/${n}.md`, post("2026-04-01")] as const);
    expect(written({ ...Object.fromEntries(archive), "news/z.md": post(OLD, "", "newer") })["news/trial.md"]).toMatch(
      /newer$/,
    );
  });

  it("is one that is marked as news, if there is one", () => {
    expect(bodyBeside(post("2026-03-01", "tags: [sea, news]\n", "marked"))).toBe("marked");
  });

  it.each([
    post("2026-07-01"),
    ...[
      "draft: true",
      "published: false",
      "sitemap: false",
      "robots: noindex",
      "expiryDate: 2026-06-01",
      "tags: [open",
    ].map((line) => post("2026-05-01", `${line}\n`)),
    "+++\ntitle = Ferry\ndate = 2026-05-01\n+++\n",
    "---\ndate: 2026-05-01\n---\n",
  ])("is not %j", (other) => {
    expect(bodyBeside(other)).toBe("older");
  });
});
