// A pattern that is slower than linear would take minutes on each of these files, so the run would not end.
import { expect, test } from "vitest";
import { checkoutWith, command } from "./support/gate.js";
import { entry, NEWS, range, SITE, urlset } from "./support/sitemaps.js";
import { ROUTE, using } from "./support/sources.js";

const RUNS = [" ", "\n", '"', "[", "/", "a", "get(", "open(", "Element", "// <news:title>"];
const long = (run) => run.repeat(400_000 / run.length);
const filesOfRuns = (pathOf, textOf) =>
  Object.fromEntries(RUNS.map((run, index) => [pathOf(index), textOf(long(run))]));

test("long runs in sources and front matter change neither the verdict nor the line at fault", async () => {
  const stories = range(3).map((id) => entry(id, { loc: `${SITE}/story-${id}/`, ...(id === 2 && { date: "soon" }) }));
  const files = {
    ...using("astro"),
    ...filesOfRuns(
      (index) => `lib/bundle-${index}.js`,
      (run) => `const namespace = "${NEWS}";${run}!`,
    ),
    ...filesOfRuns(
      (index) => `tools/news-sitemap-${index}.js`,
      (run) => `import a from "./${run}!`,
    ),
    ...filesOfRuns(
      (index) => `content/long-${index}.md`,
      (run) => `---\ntitle: a${run}b\n---\n`,
    ),
    "content/ferry.md": "---\nslug: story-2\ndate: soon\n---\n",
    "src/pages/news.xml.ts": ROUTE,
    "dist/news.xml": urlset(stories),
  };
  const { code, stdout } = await command(checkoutWith(files), ["dist/news.xml"]);
  expect(stdout).toContain("content/ferry.md:3");
  expect(code).toBe(1);
});

test("an element with a very long name is a finding", async () => {
  const sitemap = urlset(entry(1)).replace("</news:news>", `<news:${long("a")}/>$&`);
  const files = { ...using("astro"), "src/pages/news.xml.ts": ROUTE, "dist/news.xml": sitemap };
  const { code, stdout } = await command(checkoutWith(files), ["dist/news.xml"]);
  expect(stdout).toContain("dist/news.xml:");
  expect(code).toBe(1);
});
