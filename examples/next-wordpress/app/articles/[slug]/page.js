import { notFound } from "next/navigation";
import { getArticle } from "../../../lib/wordpress";

const requireArticle = async (params) => (await getArticle((await params).slug)) ?? notFound();

export async function generateMetadata({ params }) {
  const { slug, title } = await requireArticle(params);
  return { title, alternates: { canonical: `https://news.example.org/articles/${slug}` } };
}

export default async function ArticlePage({ params }) {
  const { title, date, html } = await requireArticle(params);
  const jsonLd = { "@context": "https://schema.org", "@type": "NewsArticle", headline: title, datePublished: date };
  return (
    <article>
      <script
        type="application/ld+json"
        dangerouslySetInnerHTML={{ __html: JSON.stringify(jsonLd).replaceAll("<", "\\u003c") }}
      />
      <h1>{title}</h1>
      <div dangerouslySetInnerHTML={{ __html: html }} />
    </article>
  );
}
