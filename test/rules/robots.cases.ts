import { builtSite } from "../support/pages.js";
import { entry, indexOf, many, SITE, urlset } from "../support/sitemaps.js";

const LISTED = `Sitemap: ${SITE}/news.xml`;
const bare = (robots, more = {}) => ({ files: { "public/news.xml": many(2), "public/robots.txt": robots }, ...more });
const robots = (rules, more) => bare(`${rules}\n${LISTED}`, more);
const listing = (xml, rules) => ({ files: { "news.xml": xml, "robots.txt": `${rules}\n${LISTED}` } });
const NEWS_BAN = "User-agent: Googlebot-News\nDisallow: /";

const NOINDEX = "<meta name=robots content=noindex>";

export default {
  "robots-blocks-sitemap": {
    valid: [
      { files: { "docs/news.xml": many(2), "robots.txt": "User-agent: *\nDisallow: /*.xml" } },
      robots("User-agent: *\nDisallow: /news\nAllow: /news.xml"),
      robots("User-agent: *\nDisallow: /news.xml\nAllow: /news.xml"),
      robots("User-agent: *\nDisallow: /NEWS.xml"),
      robots("User-agent: *\nDisallow: /*.xml\n\nUser-agent: Googlebot"),
      robots("User-agent: Googlebot-Image\nDisallow: /news"),
      robots(`${"#".repeat(500 * 1024)}\nUser-agent: *\nDisallow: /news`, { also: ["robots-not-listed"] }),
      { files: { "public/news.xml": many(2), "robots.txt": "User-agent: *\nDisallow: /*.xml" } },
    ],
    invalid: [
      robots("\uFEFFUSER-AGENT : * # all\r\nDISALLOW: /news # why\r\n", { source: "public/robots.txt", line: 2 }),
      robots("User-agent: Googlebot\nCrawl-delay: 5\nUser-agent: Other\nDisallow: /news"),
      robots("User-agent: Googlebot*\nDisallow: /news"),
      robots("User-agent: *\nDisallow: /\nAllow: /story/"),
      {
        files: {
          "out/news.xml": many(2, { origin: `${SITE}/paper` }),
          "out/robots.txt": `User-agent: *\nDisallow: /paper/n\nSitemap: ${SITE}/paper/news.xml`,
        },
      },
    ],
  },
  "robots-blocks-news": {
    valid: [
      robots("User-agent: *\nDisallow: /story/\nAllow: /story/2", { also: ["robots-blocks-article"] }),
      robots("User-agent: *\nDisallow: /", { also: ["robots-blocks-all"] }),
      robots(`${NEWS_BAN}\nAllow: /story/`),
      { ...listing(urlset(), `${NEWS_BAN}\nAllow: /story/`), also: ["sitemap-empty"] },
      {
        files: { "news.xml": many(1), "robots.txt": `User-agent: *\nDisallow: /story/\n${LISTED}` },
        also: ["robots-blocks-article"],
      },
    ],
    invalid: [
      robots("User-agent: Googlebot-News\nDisallow: /", { source: "public/robots.txt", line: 2 }),
      robots("User-agent: *\nDisallow: /story/"),
      { ...listing(urlset(), NEWS_BAN), also: ["sitemap-empty"] },
      { ...listing(urlset(), `${NEWS_BAN}*`), options: { sitemaps: `${SITE}/` }, also: ["sitemap-empty"] },
      listing(many(1), NEWS_BAN),
      listing(
        urlset(entry(1, { origin: "https://blog.example.org" }), entry(2), entry(3)),
        "User-agent: *\nDisallow: /story/",
      ),
    ],
  },
  "robots-blocks-all": {
    valid: [
      robots("User-agent: *\nDisallow:"),
      robots("User-agent: *\nDisallow: /\n\nUser-agent: Googlebot\nAllow: /"),
    ],
    invalid: [
      { files: { ...builtSite(many(2), 2, () => ({ head: NOINDEX })), "dist/index.html": NOINDEX }, says: /meta tag/ },
      robots("User-agent: *\nDisallow: /*", { line: 2 }),
      robots("User-agent: *\nDisallow: /", { options: { site: SITE } }),
    ],
  },
  "robots-blocks-article": {
    valid: [
      robots("User-agent: Googlebot\nDisallow: /story\n\nUser-agent: Googlebot-News\nDisallow:"),
      {
        files: {
          "news.xml": urlset(entry(1), entry(2), entry(3, { origin: "https://blog.example.org" })),
          "robots.txt": `User-agent: *\nDisallow: /story/3\n${LISTED}`,
        },
      },
    ],
    invalid: [
      robots("User-agent: googlebot-news\nDisallow: /", {
        count: 2,
        source: "public/news.xml",
        says: /line 2 of/,
        options: { rules: "robots-blocks-news=off" },
      }),
      robots("User-agent: *\nDisallow: /*/2$", { article: `${SITE}/story/2` }),
    ],
  },
  "robots-invalid": {
    valid: [
      robots("Sitemap:"),
      robots(`Host: https://sitemaps.example.org/\nLicense: ${SITE}/license.xml\nNoindex: /sitemap/`),
      robots(`News ${LISTED}`),
      bare(`Sitemap-News: ${SITE}/news.xml`),
    ],
    invalid: [
      bare("# maps\nSitemap: /news.xml", { line: 2, fix: `${SITE}/news.xml` }),
      ...["News Sitemap: ", "Google-News-Sitemap:", "Site map: ", "News: ", "Sitmap: ", "News sitemap ", ""].map(
        (key) => bare(`User-agent: *\n${key}${SITE}/news.xml`, { line: 2, also: ["robots-not-listed"] }),
      ),
    ],
  },
  "robots-not-listed": {
    valid: [
      robots(""),
      {
        files: {
          "maps/news.xml": many(2),
          "other-news.xml": "",
          "all.xml": indexOf(`${SITE}/maps/news.xml`, `${SITE}/other-news.xml`),
          "robots.txt": `Sitemap: ${SITE}/all.xml`,
        },
        options: { sitemaps: "maps/news.xml" },
      },
    ],
    invalid: [bare(`# ${LISTED}`, { source: "public/news.xml" })],
  },
};
