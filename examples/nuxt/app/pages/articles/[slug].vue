<script setup>
const { slug } = useRoute().params;
const { data } = await useFetch("/api/articles");
const article = data.value.find((each) => each.slug === slug);
if (!article) throw createError({ status: 404, message: "No such article" });

const { title, date, content } = article;
const jsonLd = { "@context": "https://schema.org", "@type": "NewsArticle", headline: title, datePublished: date };
useHead({
  title,
  link: [{ rel: "canonical", href: `https://news.example.org/articles/${slug}` }],
  script: [{ type: "application/ld+json", innerHTML: JSON.stringify(jsonLd).replaceAll("<", "\\u003c") }],
});
</script>

<template>
  <article>
    <h1>{{ title }}</h1>
    <p>{{ content }}</p>
  </article>
</template>
