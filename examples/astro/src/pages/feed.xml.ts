import type { APIRoute } from "astro";
import { getCollection } from "astro:content";

export const GET: APIRoute = async ({ site }) => {
  const items = (await getCollection("articles")).map(
    ({ id, data }) => `
  <item>
    <title><![CDATA[${data.title}]]></title>
    <link>${new URL(`/articles/${id}/`, site)}</link>
    <pubDate>${data.date.toUTCString()}</pubDate>
  </item>`,
  );
  const about = `<title>The Example Courier</title><link>${site}</link><description>Local news</description>`;
  const xml = `<rss version="2.0"><channel>${about}${items.join("")}\n</channel></rss>\n`;
  return new Response(xml, { headers: { "Content-Type": "application/rss+xml" } });
};
