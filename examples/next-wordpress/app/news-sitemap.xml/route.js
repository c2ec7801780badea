import { getArticlesAfter } from "../../lib/wordpress";

// The build writes this route, and the server writes it again when it is a minute old.
export const revalidate = 60;

const TWO_DAYS = 48 * 60 * 60 * 1000;

const escapeXml = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

export async function GET() {
  // Google wants the last two days only. SITE_NOW pins the clock.
  const now = new Date(process.env.SITE_NOW ?? Date.now());
  const recent = await getArticlesAfter(new Date(now - TWO_DAYS));
  const entries = recent.map(
    ({ slug, title, date }) => `
  <url>
    <loc>https://news.example.org/articles/${slug}</loc>
    <news:news>
      <news:publication>
        <news:name>The Example Courier</news:name>
        <news:language>en</news:language>
      </news:publication>
      <news:publication_date>${date.toISOString()}</news:publication_date>
      <news:title>${escapeXml(title)}</news:title>
    </news:news>
  </url>`,
  );
  const xml = `<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:news="http://www.google.com/schemas/sitemap-news/0.9">${entries.join("")}
</urlset>
`;
  return new Response(xml, { headers: { "Content-Type": "application/xml" } });
}
