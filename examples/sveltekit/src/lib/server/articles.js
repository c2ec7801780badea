import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import matter from "gray-matter";

export function getArticles() {
  return readdirSync("content").map((name) => {
    const { data, content } = matter(readFileSync(join("content", name), "utf8"));
    return { slug: basename(name, ".md"), title: data.title, date: data.date, content };
  });
}
