import { decodeHTML } from "entities";

/** The most that WordPress gives at once. Unless it is asked for more, it gives 10. */
const PAGE_SIZE = 100;

async function getPosts(query) {
  const response = await fetch(`${process.env.WORDPRESS_URL}/wp-json/wp/v2/posts?${new URLSearchParams(query)}`);
  if (!response.ok) throw new Error(`WordPress answered ${response.status}.`);
  return (await response.json()).map((post) => ({
    slug: post.slug,
    // WordPress gives HTML, in which "&" is escaped already.
    title: decodeHTML(post.title.rendered),
    // It gives every time with no zone, and only those that end in "_gmt" are in UTC.
    date: new Date(`${post.date_gmt}Z`),
    html: post.content.rendered,
  }));
}

export async function getArticle(slug) {
  return (await getPosts({ slug }))[0];
}

export function getLatestArticles() {
  return getPosts({});
}

export async function getArticlesAfter(date) {
  const articles = [];
  for (;;) {
    const page = await getPosts({ after: date.toISOString(), per_page: PAGE_SIZE, offset: articles.length });
    articles.push(...page);
    if (page.length < PAGE_SIZE) return articles;
  }
}
