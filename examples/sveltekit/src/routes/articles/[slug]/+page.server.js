import { error } from "@sveltejs/kit";
import { getArticles } from "../../../lib/server/articles.js";

export function load({ params, url }) {
  const article = getArticles().find(({ slug }) => slug === params.slug) ?? error(404, "No such article");
  return { ...article, canonical: `${url.origin}/articles/${article.slug}` };
}
