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
      <news:publication_date>2026-03-10T09:30:00+01:00</news:publication_date>
      <news:title>Night ferry returns in April</news:title>
    </news:news>
  </url>
  <url>
    <loc>https://news.example.org/2026/fish-market-reopens</loc>
    <news:news>
      <news:publication>
        <news:name>Harbour Gazette</news:name>
        <news:language>en</news:language>
      </news:publication>
      <news:publication_date>2026-03-09T17:05:00+01:00</news:publication_date>
      <news:title>Fish market reopens after the storm</news:title>
    </news:news>
  </url>
</urlset>
