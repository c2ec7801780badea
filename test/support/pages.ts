// Pages and feeds that agree with the entries of sitemaps.ts.
import { gate } from "./gate.js";
import { html, serve } from "./server.js";
import { hoursAgo, range, SITE, urlset } from "./sitemaps.js";

const dateOf = (id) => hoursAgo(1 + id / 4);

export function newsPage(id, fields = {}) {
  const {
    origin = SITE,
    canonical = `${origin}/story/${id}`,
    type = "NewsArticle",
    date = dateOf(id),
    head = "",
  } = fields;
  const data = { "@type": type, headline: `Ferry timetable changes, part ${id}`, datePublished: date };
  return `<!doctype html><html lang=en><head><link rel=canonical href="${canonical}">${head}</head>
<body><script type="application/ld+json">${JSON.stringify(data)}</script>`;
}

export const feedOf = (count) =>
  `<rss><channel>${range(count)
    .map(
      (id) => `<item><link>${SITE}/story/${id}</link><pubDate>${new Date(dateOf(id)).toUTCString()}</pubDate></item>`,
    )
    .join("")}</channel></rss>`;

/** A site in dist/ with this news sitemap, and `count` pages that its ordinary sitemap lists. */
export const builtSite = (news, count, fieldsOf = () => ({})) => ({
  "dist/index.html": "<h1>Harbour news</h1>",
  "dist/robots.txt": `Sitemap: ${SITE}/news.xml\nSitemap: ${SITE}/sitemap.xml`,
  "dist/news.xml": news,
  "dist/sitemap.xml": urlset(
    range(count).map((id) => `<url><loc>${SITE}/story/${id}</loc><lastmod>${dateOf(id)}</lastmod></url>`),
  ),
  ...Object.fromEntries(range(count).map((id) => [`dist/story/${id}.html`, newsPage(id, fieldsOf(id))])),
});

/** The files of a built site as a server's routes. It knows each page under one URL only. */
export const routesOf = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, body]) => [
      path.replace(/^dist|(index)?\.html$/g, ""),
      path.endsWith(".html") ? html(body) : body,
    ]),
  );

export async function gatePreview(files, routes = {}, options = {}) {
  const site = await serve(() => ({ ...routesOf(files), ...routes }));
  return { ...(await gate({}, { sitemaps: site.origin, site: SITE, ...options })), paths: site.paths() };
}
