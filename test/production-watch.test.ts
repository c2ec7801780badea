// The documented watch on production, through the built Action.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { runAction, startGitHub } from "./support/action.js";
import { builtSite, routesOf } from "./support/pages.js";
import { reply, serve } from "./support/server.js";
import { entry, range, SITE, urlset } from "./support/sitemaps.js";

const recipes = readFileSync("docs/recipes.md", "utf8");
const recipe = parse(/## A watch on production[^]*?```yaml\r?\n([^]*?)```/.exec(recipes)[1]);

/** One run of the recipe, on a site with 36 articles that came out a quarter of an hour apart. */
async function watch(github, faultsFor = () => ({})) {
  const { origin } = await serve((origin) => {
    const files = Object.entries(builtSite(urlset(range(36).map((id) => entry(id))), 36));
    const own = files.map(([path, text]) => [path, text.replaceAll(SITE, origin)]);
    return { ...routesOf(Object.fromEntries(own)), ...faultsFor(origin) };
  });
  const inputs = Object.entries(recipe.jobs.watch.steps[0].with).map(([name, value]) => [
    name,
    String(value).replaceAll("https://www.example.com", origin),
  ]);
  return runAction(github, {}, Object.fromEntries(inputs), ["schedule", {}]);
}

const everyPage = (answer) => () => Object.fromEntries(range(36).map((id) => [`/story/${id}`, answer]));
const frozen = (headers) => (origin) => ({
  "/news.xml": reply(200, urlset(range(8, 29).map((id) => entry(id, { origin }))), headers),
});

test.each([
  ["pages that answer 404", everyPage(reply(404)), /article-unreachable/],
  ["pages that answer 500", everyPage(reply(500, "", { "retry-after": "60" })), /article-unreachable/],
  ["a sitemap that a cache froze eight hours ago", frozen({ age: 8 * 3600 }), /news-articles-missing[^]*from a cache/],
  ["a frozen sitemap with no Age", frozen({}), /news-articles-missing[^]*stale/],
])("the issue opens for %s, and closes when the site is sound", async (_, faultsFor, words) => {
  const github = await startGitHub();
  expect((await watch(github, faultsFor)).outputs.result).toBe("fail");
  expect(github.issues).toMatchObject([{ state: "open", body: expect.stringMatching(words) }]);
  expect((await watch(github)).outputs.result).toBe("pass");
  expect(github.issues).toMatchObject([{ state: "closed" }]);
});
