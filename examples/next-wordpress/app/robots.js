export default function robots() {
  return { rules: { userAgent: "*", allow: "/" }, sitemap: "https://news.example.org/news-sitemap.xml" };
}
