// Whole sites, however they are laid out and deployed: a sound one passes, and one with a spoilt news sitemap never does.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runs } from "./support/arbitrary.js";
import { gate } from "./support/gate.js";
import { listen } from "./support/server.js";
import { entry, indexOf, page, range, SITE, urlset } from "./support/sitemaps.js";

const sites = fc.record({
  editions: fc.uniqueArray(
    fc.record({ folder: fc.constantFrom("", "en/", "de/", "world/es/"), articles: fc.integer({ min: 1, max: 3 }) }),
    { minLength: 1, maxLength: 3, selector: ({ folder }) => folder },
  ),
  // The same in every edition, so that one edition's file can be mistaken for another's.
  fileName: fc.constantFrom("news-sitemap.xml", "sitemap_news.xml", "news.xml"),
  indexName: fc.constantFrom("sitemap.xml", "sitemap_index.xml"),
  listing: fc.constantFrom("robots.txt", "index", "robots.txt and index", "robots.txt and an index per edition"),
  base: fc.constantFrom("", "/gazette"),
  output: fc.constantFrom("dist", "_site", "out", "build", "public"),
  setsSite: fc.boolean(),
});

const newsPaths = ({ editions, fileName }) => editions.map(({ folder }) => `${folder}${fileName}`);

/** What a build for this public origin writes, by path below the output folder. */
function build(site, origin) {
  const { editions, fileName, indexName, listing, base } = site;
  const urlOf = (path) => `${origin}${base}/${path}`;
  const files = { "index.html": "<!doctype html><title>Gazette</title>", "pages.xml": urlset(page(urlOf("about"))) };
  for (const { folder, articles } of editions) {
    const pathOf = (id) => `${folder}story/${id}.html`;
    files[`${folder}${fileName}`] = urlset(range(articles).map((id) => entry(id, { loc: urlOf(pathOf(id)) })));
    for (const id of range(articles)) files[pathOf(id)] = "<p>The ferry is back.</p>";
  }

  let listed = ["pages.xml", ...newsPaths(site)];
  if (listing.endsWith("per edition")) {
    for (const { folder } of editions) files[`${folder}${indexName}`] = indexOf(urlOf(`${folder}${fileName}`));
    listed = ["pages.xml", ...editions.map(({ folder }) => `${folder}${indexName}`)];
  } else if (listing.endsWith("index")) {
    files[indexName] = indexOf(listed.map(urlOf));
    listed = [indexName];
  }
  if (listing.startsWith("robots.txt"))
    files["robots.txt"] = `User-agent: *\nAllow: /\n${listed.map((path) => `Sitemap: ${urlOf(path)}\n`).join("")}`;
  return files;
}

const below = (prefix, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${prefix}/${path}`, content]));

/** On a host of its own a site's robots.txt is at the root, also when the rest is under a base path. */
const hosted = ({ base }, { "robots.txt": robots, ...rest }) => ({ ...below(base, rest), "/robots.txt": robots });

/** A static host, whose `files` can be replaced between checks. */
async function startHost() {
  const host = await listen(({ url }, response) => {
    const path = url.replace(/\/$/, "/index.html");
    const type = { html: "text/html", xml: "application/xml" }[path.split(".").at(-1)] ?? "text/plain";
    response.writeHead(host.files[path] === undefined ? 404 : 200, { "content-type": type }).end(host.files[path]);
  });
  return host;
}

/** The live site has other articles, so a count shows which of the two was read. */
const liveBuild = (site, origin) =>
  hosted(site, build({ ...site, editions: site.editions.map((edition) => ({ ...edition, articles: 4 })) }, origin));

/** Each gives the public origin, and a way to deploy a build and check it. */
const DEPLOYMENTS = {
  "on disk": () => ({
    origin: SITE,
    check: (site, files) => gate(below(site.output, files), { site: site.setsSite ? SITE : [] }),
  }),

  async "served as production"() {
    const host = await startHost();
    const { origin } = host;
    function check(site, files) {
      host.files = hosted(site, files);
      return gate({}, { sitemaps: `${origin}${site.base}/`, site: site.setsSite ? origin : [] });
    }
    return { origin, check };
  },

  async "as a preview on another origin"() {
    const [live, preview] = [await startHost(), await startHost()];
    async function check(site, files) {
      live.files = liveBuild(site, live.origin);
      preview.files = hosted(site, files);
      // Always with `site`: a loopback origin that it does not name is a development host.
      const report = await gate({}, { sitemaps: `${preview.origin}${site.base}/`, site: live.origin });
      expect(live.paths()).toEqual([]);
      return report;
    }
    return { origin: live.origin, check };
  },

  async "as a preview under a path, beside a sound production"() {
    const host = await startHost();
    const { origin } = host;
    function check(site, files) {
      const path = `${site.base}/pr-12`;
      host.files = { ...liveBuild(site, origin), ...below(path, files) };
      return gate({}, { sitemaps: `${origin}${path}/`, site: site.setsSite ? origin : [] });
    }
    return { origin, check };
  },
};

const BREAKAGES = {
  "cut short": (xml) => xml.slice(0, -20),
  "without a headline": (xml) => xml.replace(/<news:title>.*<\/news:title>/, ""),
  "an error page": () => "<!doctype html><title>Something went wrong</title>",
};

describe.each(Object.keys(DEPLOYMENTS))("%s", (deployment) => {
  test("a sound site passes, with all its articles counted", async () => {
    const { origin, check } = await DEPLOYMENTS[deployment]();
    await fc.assert(
      fc.asyncProperty(sites, async (site) => {
        const { result, error, counts, findings } = await check(site, build(site, origin));
        const errors = findings.filter(({ severity }) => severity === "error").map(({ message }) => message);
        const articles = site.editions.reduce((sum, edition) => sum + edition.articles, 0);
        expect([result, error, errors, counts.articles]).toEqual(["pass", undefined, [], articles]);
      }),
      runs(12),
    );
  });

  test("a site that passes on a busy day passes on a quiet one, in any of its editions", async () => {
    const { origin, check } = await DEPLOYMENTS[deployment]();
    const otherHost = fc.constantFrom(undefined, "news-sitemap.xml", "news.xml", "uk-news.xml");
    await fc.assert(
      fc.asyncProperty(sites, otherHost, fc.nat(3), async (site, otherName, busyEditions) => {
        const checkWith = (editions) => {
          const files = build({ ...site, editions }, origin);
          if (otherName && files["robots.txt"])
            files["robots.txt"] += `Sitemap: https://news.example.co.uk${site.base}/${otherName}\n`;
          return check(site, files);
        };
        if ((await checkWith(site.editions)).result !== "pass") return;
        const quiet = site.editions.map((edition, index) =>
          index < busyEditions ? edition : { ...edition, articles: 0 },
        );
        const { result, error, rules } = await checkWith(quiet);
        expect([result, error], rules.join()).toEqual(["pass", undefined]);
      }),
      runs(12),
    );
  });

  test("with one listed news sitemap broken, emptied or removed it never does", async () => {
    const { origin, check } = await DEPLOYMENTS[deployment]();
    await fc.assert(
      fc.asyncProperty(sites, fc.constantFrom(...Object.keys(BREAKAGES)), async (site, breakage) => {
        for (const path of newsPaths(site)) {
          const { [path]: xml, ...others } = build(site, origin);
          const spoilt = {
            [breakage]: { ...others, [path]: BREAKAGES[breakage](xml) },
            emptied: { ...others, [path]: "" },
            removed: others,
          };
          for (const [how, files] of Object.entries(spoilt))
            expect((await check(site, files)).result, `${path} ${how}`).not.toBe("pass");
        }
      }),
      runs(8),
    );
  });
});
