// A production site, and a stand-in for Search Console that knows it.
import { json } from "node:stream/consumers";
import { vi } from "vitest";
import { gate } from "./gate.js";
import { listen, reply, serve } from "./server.js";
import { entry, hoursAgo, indexOf, page, urlset } from "./sitemaps.js";

export const TOKEN = "secret-of-the-stand-in";

/**
 * `fields` go into every property, sitemap and inspection that it answers with. `children` are an index's,
 * `ages` are the articles' in hours, and `intercept` may give a handler for a request.
 */
export async function askStandIn({
  ages = [3],
  submitted = ["/news.xml"],
  children = {},
  properties = (origin) => [`${origin}/`],
  intercept = () => undefined,
  options = () => ({}),
  ...fields
}) {
  const site = await serve((origin) => ({
    "/robots.txt": `Sitemap: ${origin}/index.xml\n`,
    "/index.xml": indexOf(`${origin}/news.xml`, `${origin}/pages.xml`),
    "/pages.xml": urlset(page(`${origin}/about`)),
    "/news.xml": urlset(ages.map((age, id) => entry(id, { origin, date: hoursAgo(age) }))),
  }));
  const { origin } = site;
  const inspected = [];
  const status = (path, more) => ({
    path: origin + path,
    isSitemapsIndex: path === "/index.xml",
    lastDownloaded: hoursAgo(1),
    contents: [{ type: "news", submitted: "1", indexed: "0" }],
    ...fields,
    ...more,
  });

  async function answer(request) {
    const { pathname, searchParams } = new URL(request.url, origin);
    if (pathname === "/webmasters/v3/sites")
      return { siteEntry: properties(origin).map((siteUrl) => ({ siteUrl, ...fields })) };
    if (request.method === "POST" && pathname === "/v1/urlInspection/index:inspect") {
      inspected.push((await json(request)).inspectionUrl.replace(origin, ""));
      return { inspectionResult: { indexStatusResult: { verdict: "PASS", lastCrawlTime: hoursAgo(2.5), ...fields } } };
    }
    const sitemap = searchParams.has("sitemapIndex")
      ? Object.entries(children).map(([path, more]) => status(path, more))
      : submitted.map((path) => status(path));
    return sitemap.length ? { sitemap } : {};
  }

  const api = await listen(async (request, response) => {
    const isLetIn = request.headers.authorization === `Bearer ${TOKEN}`;
    const handler = isLetIn ? (intercept(request) ?? reply(200, JSON.stringify(await answer(request)))) : reply(401);
    handler(request, response);
  });
  vi.stubEnv("SEARCH_CONSOLE_API_URL", api.origin);
  const report = await gate({}, { sitemaps: origin, site: origin, "search-console-token": TOKEN, ...options(origin) });
  vi.unstubAllEnvs();
  return { ...report, site, api, inspected };
}
