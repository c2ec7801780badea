---
# Google wants the last two days only: 172,800 seconds. The setting `time` pins `site.time`.
---
<?xml version="1.0" encoding="UTF-8"?>
{%- assign since = site.time | date: "%s" | minus: 172800 %}
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:news="http://www.google.com/schemas/sitemap-news/0.9">
  {%- for post in site.posts %}
  {%- assign published = post.date | date: "%s" | plus: 0 %}
  {%- if published > since %}
  <url>
    <loc>{{ post.url | absolute_url }}</loc>
    <news:news>
      <news:publication>
        <news:name>{{ site.title | xml_escape }}</news:name>
        <news:language>en</news:language>
      </news:publication>
      <news:publication_date>{{ post.date | date_to_xmlschema }}</news:publication_date>
      <news:title>{{ post.title | xml_escape }}</news:title>
    </news:news>
  </url>
  {%- endif %}
  {%- endfor %}
</urlset>
