export function GET({ url }) {
  const sitemaps = ["news-sitemap.xml", "sitemap.xml"].map((name) => `Sitemap: ${url.origin}/${name}\n`);
  return new Response(`User-agent: *\nAllow: /\n\n${sitemaps.join("")}`);
}
