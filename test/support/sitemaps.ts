import { testArticlesAt } from "../../src/model/rehearsal.js";

export const NOW = "2026-03-10T12:00:00Z";
export const SITE = "https://news.example.org";
export const CORE = "http://www.sitemaps.org/schemas/sitemap/0.9";
export const NEWS = "http://www.google.com/schemas/sitemap-news/0.9";
export const IMAGE = "http://www.google.com/schemas/sitemap-image/1.1";
export const VIDEO = "http://www.google.com/schemas/sitemap-video/1.1";
export const PROLOG = '<?xml version="1.0" encoding="UTF-8"?>\n';

export const range = (count, first = 1) => Array.from({ length: count }, (_, i) => first + i);
export const hoursAgo = (hours) => new Date(Date.parse(NOW) - hours * 3_600_000).toISOString().replace(".000", "");

const line = (depth, name, value) => (value === null ? [] : `${"  ".repeat(depth)}<${name}>${value}</${name}>`);

/** A sound entry, unless `fields` say otherwise. `null` leaves an element out; `url` and `news` are extra XML. */
export function entry(id, fields = {}) {
  const { origin = SITE, loc = `${origin}/story/${id}`, name = "Harbour Gazette", language = "en" } = fields;
  const {
    date = hoursAgo(1 + (id % 80) / 4),
    title = `Ferry timetable changes, part ${id}`,
    url = "",
    news = "",
  } = fields;
  return [
    "  <url>",
    line(2, "loc", loc),
    `    ${url}<news:news>`,
    "      <news:publication>",
    line(4, "news:name", name),
    line(4, "news:language", language),
    "      </news:publication>",
    line(3, "news:publication_date", date),
    line(3, "news:title", title),
    `    ${news}</news:news>`,
    "  </url>\n",
  ]
    .flat()
    .join("\n");
}

const DECLARATIONS = `xmlns="${CORE}" xmlns:news="${NEWS}" xmlns:image="${IMAGE}" xmlns:video="${VIDEO}" xmlns:xhtml="http://www.w3.org/1999/xhtml"`;

export const urlset = (...entries) => `${PROLOG}<urlset ${DECLARATIONS}>\n${entries.flat().join("")}</urlset>\n`;
export const page = (loc) => `  <url><loc>${loc}</loc></url>\n`;
export const indexOf = (...locs) =>
  `${PROLOG}<sitemapindex xmlns="${CORE}">\n${locs
    .flat()
    .map((loc) => `  <sitemap><loc>${loc}</loc></sitemap>\n`)
    .join("")}</sitemapindex>\n`;

/** One article with these fields. */
export const single = (fields = {}) => urlset(entry(1, fields));
/** `count` articles that share these fields. */
export const many = (count, fields = {}) => urlset(range(count).map((id) => entry(id, fields)));
export const aged = (...hours) => urlset(hours.map((age, id) => entry(id, { date: hoursAgo(age) })));

/** The 29 fresh articles of a rehearsal, newest first. `fieldsOf` may change one, or give `null` to leave it out. */
export const testEntries = (fieldsOf = () => ({}), withOld = false) =>
  testArticlesAt(Date.parse(NOW)).flatMap((article, index) => {
    const fields = index === 2 && !withOld ? null : fieldsOf(index + 1, article);
    const title = article.title.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    return fields ? entry(index, { loc: `${SITE}/${article.slug}`, title, date: article.published, ...fields }) : [];
  });
