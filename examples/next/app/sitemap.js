import { getArticles } from "../lib/articles";

export default function sitemap() {
  return getArticles().map(({ slug, date }) => ({
    url: `https://news.example.org/articles/${slug}`,
    lastModified: date,
  }));
}
