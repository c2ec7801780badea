<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:news="http://www.google.com/schemas/sitemap-news/0.9">
  {% for article in articles %}
  <url>
    <loc>{{ request.scheme }}://{{ request.get_host }}{{ article.get_absolute_url }}</loc>
    <news:news>
      <news:publication>
        <news:name>The Example Courier</news:name>
        <news:language>en</news:language>
      </news:publication>
      <news:publication_date>{{ article.published|date:"c" }}</news:publication_date>
      <news:title>{{ article.title }}</news:title>
    </news:news>
  </url>
  {% endfor %}
</urlset>
