export default function robots() {
  const sitemap = ["https://news.example.org/news-sitemap.xml", "https://news.example.org/sitemap.xml"];
  return { rules: { userAgent: "*", allow: "/" }, sitemap };
}
