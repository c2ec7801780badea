// Stands in for WordPress's list of posts, with the test articles: node ci/cms.mjs http://127.0.0.1:8081
// Keep your CMS's own filters, page size, time zone and escaping. They are what the rehearsal tests your site against.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";

const TIME_ZONE = "Europe/Helsinki";
const KNOWN_PARAMETERS = ["slug", "after", "per_page", "page", "offset", "_fields", "_embed"];

/** Such as 2026-03-10T09:00:00, with no zone. Swedish writes dates in that order. */
const timeIn = (timeZone, time) => new Date(time).toLocaleString("sv", { timeZone }).replace(" ", "T");

// Add any other field that your pages need. The newest article comes first.
const posts = JSON.parse(readFileSync(process.env.NEWS_SITEMAP_ARTICLES, "utf8"))
  .sort((a, b) => b.published.localeCompare(a.published))
  .map(({ slug, title, published, modified }, index) => ({
    id: index + 1,
    slug,
    title: { rendered: title.replaceAll("&", "&#038;") },
    content: { rendered: "" },
    date: timeIn(TIME_ZONE, published),
    date_gmt: timeIn("UTC", published),
    modified: timeIn(TIME_ZONE, modified),
    modified_gmt: timeIn("UTC", modified),
  }));

function answer({ pathname, searchParams }) {
  if (pathname !== "/wp-json/wp/v2/posts") return [404, { message: `The stand-in has no ${pathname}.` }];
  // To ignore a filter would give a wrong verdict.
  const unknown = [...searchParams.keys()].find((name) => !KNOWN_PARAMETERS.includes(name));
  if (unknown) return [400, { message: `The stand-in does not know "${unknown}".` }];

  const { slug, after = "", per_page = 10, page = 1, offset } = Object.fromEntries(searchParams);
  if (per_page > 100) return [400, { message: "per_page must be 100 at most." }];
  // A time with no zone is in the site's own.
  const since = /(Z|[+-]\d\d:\d\d)$/.test(after) ? timeIn(TIME_ZONE, after) : after;
  const found = posts.filter((post) => post.date > since && (!slug || post.slug === slug));
  const pages = Math.ceil(found.length / per_page);
  if (pages > 0 && page > pages) return [400, { message: "There is no such page." }];
  const onPage = found.slice(offset ?? (page - 1) * per_page).slice(0, per_page);
  return [200, onPage, { "X-WP-Total": found.length, "X-WP-TotalPages": pages }];
}

const address = new URL(process.argv[2]);
createServer((request, response) => {
  const [status, body, headers] = answer(new URL(request.url, address));
  if (status !== 200) console.error(body.message);
  response.writeHead(status, { "Content-Type": "application/json", ...headers }).end(JSON.stringify(body));
}).listen(address.port, address.hostname);
