import { getArticles } from "../../lib/server/articles.js";

export function GET({ url }) {
  const entries = getArticles().map(
    ({ slug, date }) => `<url><loc>${url.origin}/articles/${slug}</loc><lastmod>${date.toISOString()}</lastmod></url>`,
  );
  const xml = `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${entries.join("")}</urlset>`;
  return new Response(xml, { headers: { "Content-Type": "application/xml" } });
}
