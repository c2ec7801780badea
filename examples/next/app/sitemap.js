import { getArticles } from "../lib/articles";

export default async function sitemap() {
  return (await getArticles()).map(({ slug, date }) => ({
    url: `https://news.example.org/articles/${slug}`,
    lastModified: date,
  }));
}
