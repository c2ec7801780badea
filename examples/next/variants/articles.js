// Takes the place of lib/articles.js on a site whose articles are in a CMS.
import { readFile } from "node:fs/promises";

async function loadArticles() {
  // Only a rehearsal sets this.
  const path = process.env.NEWS_SITEMAP_ARTICLES;
  if (path) return JSON.parse(await readFile(path, "utf8"));
  return (await fetch("https://cms.example.org/articles")).json();
}

export async function getArticles() {
  const articles = await loadArticles();
  return articles.map(({ slug, title, published, body = "" }) => ({
    slug,
    title,
    date: new Date(published),
    content: body,
  }));
}

export async function getArticle(slug) {
  return (await getArticles()).find((article) => article.slug === slug);
}
