<script>
  const { data } = $props();
  const jsonLd = $derived({
    "@context": "https://schema.org",
    "@type": "NewsArticle",
    headline: data.title,
    datePublished: data.date,
  });
</script>

<svelte:head>
  <title>{data.title}</title>
  <link rel="canonical" href={data.canonical} />
  {@html `<script type="application/ld+json">${JSON.stringify(jsonLd).replaceAll("<", "\\u003c")}</script>`}
</svelte:head>

<h1>{data.title}</h1>
<p>{data.content}</p>
