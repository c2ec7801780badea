<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"
        xmlns:news="http://www.google.com/schemas/sitemap-news/0.9">
  <url>
    <loc>https://news.example.org/2026/night-ferry-returns</loc>
    <news:news>
      <news:publication>
        <news:name>Harbour Gazette</news:name>
        <news:language>en</news:language>
      </news:publication>
      <news:publication_date>Tue, 10 Mar 2026 09:30:00 +0100</news:publication_date>
      <news:title>Night ferry returns in April | Harbour Gazette</news:title>
    </news:news>
  </url>
  <url>
    <loc>https://news.example.org/2026/fish-market-reopens</loc>
    <news:news>
      <news:publication>
        <news:name>Harbour Gazette</news:name>
        <news:language>en</news:language>
      </news:publication>
      <news:publication_date>Mon, 09 Mar 2026 17:05:00 +0100</news:publication_date>
      <news:title>Fish market reopens after the storm | Harbour Gazette</news:title>
    </news:news>
  </url>
</urlset>
