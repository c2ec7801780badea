import { marked } from "marked";
import { getArticle, getArticles } from "../../../lib/articles";

export const dynamicParams = false;

export function generateStaticParams() {
  return getArticles().map(({ slug }) => ({ slug }));
}

export async function generateMetadata({ params }) {
  return { title: getArticle((await params).slug).title };
}

export default async function ArticlePage({ params }) {
  const { title, content } = getArticle((await params).slug);
  return (
    <article>
      <h1>{title}</h1>
      <div dangerouslySetInnerHTML={{ __html: marked.parse(content) }} />
    </article>
  );
}
