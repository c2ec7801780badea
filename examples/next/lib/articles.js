import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import matter from "gray-matter";

const FOLDER = join(process.cwd(), "content");

export function getArticle(slug) {
  const { data, content } = matter(readFileSync(join(FOLDER, `${slug}.md`), "utf8"));
  return { slug, title: data.title, date: data.date, content };
}

export function getArticles() {
  return readdirSync(FOLDER).map((name) => getArticle(basename(name, ".md")));
}
