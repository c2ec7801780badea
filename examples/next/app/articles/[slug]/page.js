import { marked } from "marked";
import { getArticle, getArticles } from "../../../lib/articles";

export const dynamicParams = false;

export async function generateStaticParams() {
  return (await getArticles()).map(({ slug }) => ({ slug }));
}

export async function generateMetadata({ params }) {
  const { slug, title } = await getArticle((await params).slug);
  return { title, alternates: { canonical: `https://news.example.org/articles/${slug}` } };
}

export default async function ArticlePage({ params }) {
  const { title, date, content } = await getArticle((await params).slug);
  const jsonLd = { "@context": "https://schema.org", "@type": "NewsArticle", headline: title, datePublished: date };
  return (
    <article>
      <script
        type="application/ld+json"
        dangerouslySetInnerHTML={{ __html: JSON.stringify(jsonLd).replaceAll("<", "\\u003c") }}
      />
      <h1>{title}</h1>
      <div dangerouslySetInnerHTML={{ __html: marked.parse(content) }} />
    </article>
  );
}
