import { defineEventHandler } from "#imports";
import { getArticles } from "../utils/articles.js";

export default defineEventHandler(() => {
  const entries = getArticles().map(
    ({ slug, date }) =>
      `<url><loc>https://news.example.org/articles/${slug}</loc><lastmod>${date.toISOString()}</lastmod></url>`,
  );
  const xml = `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${entries.join("")}</urlset>`;
  return new Response(xml, { headers: { "Content-Type": "application/xml" } });
});
