import { getLatestArticles } from "../lib/wordpress";

export const revalidate = 60;

export default async function HomePage() {
  return (await getLatestArticles()).map(({ slug, title }) => (
    <h2 key={slug}>
      <a href={`/articles/${slug}`}>{title}</a>
    </h2>
  ));
}
