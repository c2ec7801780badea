{{- /* Google wants the last two days only. `hugo --clock` pins `now`. */ -}}
{{- $since := now.AddDate 0 0 -2 -}}
{{ `<?xml version="1.0" encoding="UTF-8"?>` | safeHTML }}
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:news="http://www.google.com/schemas/sitemap-news/0.9">
  {{- range where site.RegularPages "Date" "gt" $since }}
  <url>
    <loc>{{ .Permalink }}</loc>
    <news:news>
      <news:publication>
        <news:name>{{ site.Title }}</news:name>
        <news:language>en</news:language>
      </news:publication>
      <news:publication_date>{{ .Date.Format "2006-01-02T15:04:05Z07:00" }}</news:publication_date>
      <news:title>{{ .Title }}</news:title>
    </news:news>
  </url>
  {{- end }}
</urlset>
