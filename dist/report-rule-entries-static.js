const require = process.getBuiltinModule;
var RULE_ENTRIES={"sitemap-unreachable":`### sitemap-unreachable

Default: error. Basis: Google.

A URL that you named, or a news sitemap that an index or \`robots.txt\` lists, does not answer 2xx or is not among the
files. Google then gets none of its articles. A listed file counts when \`news\` is a word of its path or of its
index's name.

Wrong:

\`\`\`xml
<!-- index.xml -->
<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <sitemap><loc>https://news.example.org/news.xml</loc></sitemap>
  <sitemap><loc>https://news.example.org/news-sport.xml</loc></sitemap>
</sitemapindex>
\`\`\`

Right:

\`\`\`xml
<!-- index.xml -->
<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <sitemap><loc>https://news.example.org/news.xml</loc></sitemap>
</sitemapindex>
\`\`\``,"gzip-invalid":`### gzip-invalid

Default: error. Basis: Google.

The gzip data is corrupt or cut short, usually because the stream was not closed. Google cannot unpack it.

Wrong:

\`\`\`js
gzipSync(xml).subarray(0, 200)
\`\`\`

Right:

\`\`\`js
gzipSync(xml)
\`\`\``,"file-too-large":`### file-too-large

Default: error. Basis: Protocol.

The file is over 52,428,800 bytes uncompressed, which Google refuses. The rule also reports a file
that is past one of the gate's own [limits](limits.md#limits).

Wrong:

\`\`\`js
xml.padEnd(52_428_801)
\`\`\`

Right:

\`\`\`js
xml
\`\`\``,"encoding-not-utf8":`### encoding-not-utf8

Default: error. Basis: Google.

The file has bytes that are not UTF-8, or declares another encoding. Google accepts only UTF-8. \`US-ASCII\` is fine
if all bytes are ASCII.

Wrong:

\`\`\`xml
<?xml version="1.0" encoding="ISO-8859-1"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"/>
\`\`\`

Right:

\`\`\`xml
<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"/>
\`\`\``,"xml-malformed":"### xml-malformed\n\nDefault: error. Basis: Google.\n\nThe file is not well-formed XML, so one character loses every article. The usual causes are a bare `&`, an HTML entity,\na control character, a cut-off file, and other output before or after the document. Escape each value where the template\nprints it: `&` as `&amp;` first, then `<` as `&lt;`.\n\nWrong:\n\n```xml\n<news:title>Fish & chips&nbsp;return</news:title>\n```\n\nRight:\n\n```xml\n<news:title>Fish &amp; chips&#160;return</ne\
ws:title>\n```","xml-leading-whitespace":`### xml-leading-whitespace

Default: error. Basis: XML.

Whitespace comes before the XML declaration, often a blank line at the top of a template. Google may tolerate it, but
strict parsers refuse the file.

Wrong:

\`\`\`xml

<?xml version="1.0"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"/>
\`\`\`

Right:

\`\`\`xml
<?xml version="1.0"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"/>
\`\`\``,"xml-doctype":`### xml-doctype

Default: error. Basis: Ours.

The file has a DOCTYPE. A sitemap needs none, and parsers that guard against entity attacks refuse it. The gate never
expands an entity.

Wrong:

\`\`\`xml
<!DOCTYPE urlset>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"/>
\`\`\`

Right:

\`\`\`xml
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"/>
\`\`\``,"not-a-sitemap":`### not-a-sitemap

Default: error. Basis: Google.

The file is empty, or is HTML, RSS, JSON or XML with another root. Often an error page has taken the sitemap's place.

Wrong:

\`\`\`js
"<!doctype html><title>Not found</title>"
\`\`\`

Right:

\`\`\`xml
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"/>
\`\`\``,"namespace-invalid":`### namespace-invalid

Default: error. Basis: Google.

A namespace is missing or slightly wrong (\`https\`, a trailing slash, another version), news elements have no prefix, or a
prefix is not declared. Google needs the exact namespace, and ignores or refuses the rest.

Wrong:

\`\`\`xml
<urlset xmlns="https://www.sitemaps.org/schemas/sitemap/0.9"/>
\`\`\`

Right:

\`\`\`xml
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"/>
\`\`\``,"element-missing":"### element-missing\n\nDefault: error. Basis: Google.\n\nA required element is absent or blank. Every `url` needs `loc`. Every `news:news` needs `publication` (with `name` and\n`language`), `publication_date` and `title`. Google drops an article without them.\n\nWrong:\n\n```xml\n<news:title></news:title>\n```\n\nRight:\n\n```xml\n<news:title>Night ferry returns</news:title>\n```","element-unexpected":`### element-unexpected

Default: error. Basis: Google.

A core or news element is unknown or misplaced, or text stands where only elements may. Search Console calls this an
invalid tag.

Wrong:

\`\`\`xml
<news:title>Night ferry <em>returns</em></news:title>
\`\`\`

Right:

\`\`\`xml
<news:title>Night ferry returns</news:title>
\`\`\``,"element-duplicate":`### element-duplicate

Default: error. Basis: Google.

An element that may occur once occurs again. Google reports too many tags, and cannot know which one is meant.

Wrong:

\`\`\`xml
<news:publication>
  <news:name>Harbour Gazette</news:name>
  <news:language>en</news:language>
  <news:language>cy</news:language>
</news:publication>
\`\`\`

Right:

\`\`\`xml
<news:publication>
  <news:name>Harbour Gazette</news:name>
  <news:language>en</news:language>
</news:publication>
\`\`\``,"too-many-urls":"### too-many-urls\n\nDefault: error. Basis: Protocol.\n\nThe file has over 50,000 `url` or `sitemap` entries, which Google refuses. Those past the limit are not checked.\n\nWrong:\n\n```xml\n<!-- 50,001 articles -->\n```\n\nRight:\n\n```xml\n<!-- 500 articles -->\n```","index-nested":`### index-nested

Default: error. Basis: Google.

A news sitemap is reached only through an index inside an index, which Google does not follow, or an index lists
itself. It is no fault when \`robots.txt\` lists the inner index or the news sitemap too.

Wrong:

\`\`\`xml
<!-- outer.xml -->
<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <sitemap><loc>https://news.example.org/inner.xml</loc></sitemap>
</sitemapindex>
\`\`\`

\`\`\`xml
<!-- inner.xml -->
<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <sitemap><loc>https://news.example.org/news.xml</loc></sitemap>
</sitemapindex>
\`\`\`

Right:

\`\`\`xml
<!-- outer.xml -->
<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <sitemap><loc>https://news.example.org/news.xml</loc></sitemap>
</sitemapindex>
\`\`\``,"value-invalid":`### value-invalid

Default: warning. Basis: Protocol.

Something else breaks the schema: a bad \`changefreq\` or \`priority\`, or an attribute on an element that takes none. Google
ignores both values, but Search Console and other crawlers may complain.

Wrong:

\`\`\`xml
<priority>0,8</priority>
\`\`\`

Right:

\`\`\`xml
<priority>0.8</priority>
\`\`\``,"image-invalid":`### image-invalid

Default: warning. Basis: Google.

Google cannot use an image. It needs exactly one \`image:loc\`, with a full URL that is put together correctly, in the right
place and the exact namespace. A \`url\` may have at most 1,000 images.

Wrong:

\`\`\`xml
<image:image><image:loc>/ferry.jpg</image:loc></image:image>
\`\`\`

Right:

\`\`\`xml
<image:image><image:loc>https://news.example.org/ferry.jpg</image:loc></image:image>
\`\`\``,"video-invalid":`### video-invalid

Default: warning. Basis: Google.

Google cannot use a video. It needs \`thumbnail_loc\`, \`title\`, \`description\`, and \`content_loc\` or \`player_loc\`, in the exact
namespace. A duration must be from 1 to 28,800, and a rating from 0 to 5.

Wrong:

\`\`\`xml
<video:video>
  <video:thumbnail_loc>https://news.example.org/ferry.jpg</video:thumbnail_loc>
  <video:title>First crossing</video:title>
  <video:description>On board at midnight</video:description>
</video:video>
\`\`\`

Right:

\`\`\`xml
<video:video>
  <video:thumbnail_loc>https://news.example.org/ferry.jpg</video:thumbnail_loc>
  <video:title>First crossing</video:title>
  <video:description>On board at midnight</video:description>
  <video:content_loc>https://news.example.org/ferry.mp4</video:content_loc>
</video:video>
\`\`\``,"hreflang-invalid":'### hreflang-invalid\n\nDefault: warning. Basis: Google.\n\nAn `xhtml:link` has a relative `href`, or an `hreflang` that is neither `x-default` nor an ISO 639 language with an\noptional script and ISO 3166-1 country. Google ignores such a link. Unlike in `news:language`, `en-US` is right here.\nOne link must name the page itself, or Google may ignore them all.\n\nWrong:\n\n```xml\n<xhtml:link rel="alternate" hreflang="en_UK" href="https://news.example.org/story/1"/>\n```\n\nRight:\n\
\n```xml\n<xhtml:link rel="alternate" hreflang="en-GB" href="https://news.example.org/story/1"/>\n```',"element-order":"### element-order\n\nDefault: notice. Basis: Schema.\n\nElements are not in the order of Google's schema: `loc`, `lastmod`, `changefreq`, `priority`, extensions; `publication`\n(`name`, `language`), `access`, `genres`, `publication_date`, `title`, `keywords`, `stock_tickers`. Google's\ndocumentation asks for no order, but validators that use its schema do.\n\nWrong:\n\n```xml\n<news:publi\
cation>\n  <news:language>en</news:language>\n  <news:name>Harbour Gazette</news:name>\n</news:publication>\n```\n\nRight:\n\n```xml\n<news:publication>\n  <news:name>Harbour Gazette</news:name>\n  <news:language>en</news:language>\n</news:publication>\n```","loc-invalid":`### loc-invalid

Default: error. Basis: Protocol.

A \`loc\` is relative, is not http or https, has whitespace in it, cannot be parsed, or has 2,048 characters or more. Google
skips the entry.

Wrong:

\`\`\`xml
<loc>/story/ferry</loc>
\`\`\`

Right:

\`\`\`xml
<loc>https://news.example.org/story/ferry</loc>
\`\`\``,"loc-dev-host":"### loc-dev-host\n\nDefault: error. Basis: Ours.\n\nThe build used a development URL, which Google cannot reach, in a `loc` or in a `Sitemap:` line that leads to news. That is\nlocalhost, a private or loopback address, a host of one word, or `.test`, `.local`, `.localhost` or `.internal`. The origin\nbeing checked, and those in `site`, are allowed.\n\nWrong:\n\n```xml\n<loc>http://localhost:3000/story/ferry</loc>\n```\n\nRight:\n\n```xml\n<loc>https://news.example.org/story/ferry</loc>\n``\
`","loc-misjoined":`### loc-misjoined

Default: error. Basis: Ours.

A \`loc\` in a sitemap or an index, or a \`Sitemap:\` line that leads to news, was put together wrongly: the scheme, host or
origin is there twice, a backslash stands for a slash, or the path has run into the host. Google asks for a page that
does not exist.

If a host does not end in a
real top-level domain, the gate assumes that the path ran into it. Put a private host of that kind in \`site\`.

Wrong:

\`\`\`xml
<loc>https://news.example.orghttps://news.example.org/story/ferry</loc>
\`\`\`

Right:

\`\`\`xml
<loc>https://news.example.org/story/ferry</loc>
\`\`\``,"loc-wrong-origin":"### loc-wrong-origin\n\nDefault: error. Basis: Protocol.\n\n`site` is set, and the scheme, host and port of a `loc` match none of it. A sitemap may list only its own site's URLs.\nFor a preview that writes its own host, leave `site` unset.\n\nWrong:\n\n```yaml\nsite: https://news.example.org\n```\n\n```xml\n<loc>http://news.example.org/story/ferry</loc>\n```\n\nRight:\n\n```yaml\nsite: https://news.example.org\n```\n\n```xml\n<loc>https://news.example.org/story/ferry</loc>\n```",
"loc-cross-origin":"### loc-cross-origin\n\nDefault: warning. Basis: Protocol.\n\n`site` is not set, and a `loc` is not on the origin that the sitemap was fetched from. Google accepts that only between\nsites verified together. On a preview, set `site` to have the origins checked properly.\n\nWrong:\n\n```yaml\nsitemaps: https://news.example.org/news.xml\n```\n\n```xml\n<loc>https://example.net/story/ferry</loc>\n```\n\nRight:\n\n```yaml\nsitemaps: https://news.example.org/news.xml\n```\n\n```xml\n<loc>https://news.exa\
mple.org/story/ferry</loc>\n```","loc-duplicate":`### loc-duplicate

Default: warning. Basis: Ours.

An article is listed twice, in one news sitemap or in two of the same index. It uses up the 1,000 places, and the entries
may disagree.

Wrong:

\`\`\`xml
<loc>https://news.example.org/story/ferry</loc>
<loc>https://news.example.org/story/ferry</loc>
\`\`\`

Right:

\`\`\`xml
<loc>https://news.example.org/story/ferry</loc>
<loc>https://news.example.org/story/market</loc>
\`\`\``,"loc-unescaped":'### loc-unescaped\n\nDefault: warning. Basis: Protocol.\n\nA `loc` has a raw non-ASCII character, one of `"<>{}`, a `%` that starts no escape, or a fragment. Crawlers may ask for\nanother URL than you meant.\n\nWrong:\n\n```xml\n<loc>https://news.example.org/story/caf\xE9</loc>\n```\n\nRight:\n\n```xml\n<loc>https://news.example.org/story/caf%C3%A9</loc>\n```',"loc-untidy":"### loc-untidy\n\nDefault: warning. Basis: Ours.\n\nAn article's `loc` is probably not its canonical U\
RL: it has a doubled slash, a `.` or `..` segment or a tracking\nparameter such as `utm_source`, or it is the home page.\n\nWrong:\n\n```xml\n<loc>https://news.example.org//story/ferry?utm_source=sitemap</loc>\n```\n\nRight:\n\n```xml\n<loc>https://news.example.org/story/ferry</loc>\n```","loc-out-of-scope":"### loc-out-of-scope\n\nDefault: notice. Basis: Protocol.\n\nA `loc` is outside the folder of a fetched sitemap. The protocol forbids that, but Google allows it if the sitemap\nis submitted in Se\
arch Console.\n\nWrong:\n\n```yaml\nsitemaps: https://news.example.org/maps/news.xml\n```\n\n```xml\n<!-- maps/news.xml -->\n<loc>https://news.example.org/story/ferry</loc>\n```\n\nRight:\n\n```yaml\nsitemaps: https://news.example.org/news.xml\n```\n\n```xml\n<loc>https://news.example.org/story/ferry</loc>\n```","date-invalid":"### date-invalid\n\nDefault: error. Basis: Google.\n\nA date is impossible, or has another form: no zone, `+0100`, a space for `T`, or RFC 822. Google then cannot tell that t\
he\narticle is new. A `lastmod` before 1970 is refused too, and so is a publication date before 1971.\n\nWrong:\n\n```xml\n<news:publication_date>2026-03-10 09:30:00+0100</news:publication_date>\n```\n\nRight:\n\n```xml\n<news:publication_date>2026-03-10T09:30:00+01:00</news:publication_date>\n```","news-not-pruned":`### news-not-pruned

Default: error. Basis: Google.

The generator ignores Google's two-day rule, usually by listing the latest N articles. The sign is a stale article that is over
72 hours older than the file's middle article by date (of two, the older). That margin is ours. A file that only gets old
does not break this rule, and nor does a scheduled article.

Wrong:

\`\`\`xml
<news:publication_date>2026-03-10T09:00Z</news:publication_date>
<news:publication_date>2026-03-09T15:00Z</news:publication_date>
<news:publication_date>2026-02-20T08:00Z</news:publication_date>
\`\`\`

Right:

\`\`\`xml
<news:publication_date>2026-03-10T09:00Z</news:publication_date>
<news:publication_date>2026-03-09T15:00Z</news:publication_date>
\`\`\``,"news-stale":`### news-stale

Default: warning. Basis: Google.

An article is over 48 hours old, and \`news-not-pruned\` does not report it. Google wants only the last two days. It is a
warning because any committed file ages. Make it an error when you watch production.

Wrong:

\`\`\`xml
<news:publication_date>2026-03-08T09:00Z</news:publication_date>
\`\`\`

Right:

\`\`\`xml
<news:publication_date>2026-03-09T09:00Z</news:publication_date>
\`\`\``,"date-future":`### date-future

Default: warning. Basis: Ours.

A publication date or a \`lastmod\` is over 15 minutes ahead. Either a scheduled article leaked, or local time is marked
with the wrong offset, and then every article carries a wrong time.

Wrong:

\`\`\`xml
<news:publication_date>2026-03-10T13:30:00Z</news:publication_date>
\`\`\`

Right:

\`\`\`xml
<news:publication_date>2026-03-10T13:30:00+02:00</news:publication_date>
\`\`\``,"news-dates-generated":`### news-dates-generated

Default: warning. Basis: Google.

A file has five or more articles, all with times within one minute. They carry the time of the build, while Google wants
that of first publication. Dates with no time, or at exactly midnight, do not count.

Wrong:

\`\`\`xml
<!-- 5 articles -->
<news:publication_date>2026-03-10T11:58:07Z</news:publication_date>
\`\`\`

Right:

\`\`\`xml
<news:publication_date>2026-03-10T11:58Z</news:publication_date>
<news:publication_date>2026-03-10T09:12Z</news:publication_date>
<news:publication_date>2026-03-10T07:40Z</news:publication_date>
<news:publication_date>2026-03-09T21:03Z</news:publication_date>
<news:publication_date>2026-03-09T16:25Z</news:publication_date>
\`\`\``,"news-too-many":`### news-too-many

Default: error. Basis: Google.

A file has over 1,000 \`news:news\` elements, which is Google's limit. Plain URLs do not count.

Wrong:

\`\`\`xml
<!-- 1,001 articles -->
\`\`\`

Right:

\`\`\`xml
<!-- 500 articles -->
\`\`\``,"news-too-few":"### news-too-few\n\nDefault: error. Basis: Option.\n\nAll news sitemaps together have fewer articles than `min-articles`. A query that returns nothing still makes a valid file.\n\nWrong:\n\n```yaml\nmin-articles: 5\n```\n\n```xml\n<!-- 2 articles -->\n```\n\nRight:\n\n```yaml\nmin-articles: 5\n```\n\n```xml\n<!-- 20 articles -->\n```","news-frozen":"### news-frozen\n\nDefault: error. Basis: Option.\n\nThe newest article of all news sitemaps is older than `max-age` hours, or t\
here is none. A sitemap whose job has stopped,\nor that a cache keeps, stays valid for two days. A date in the future does not count.\n\nWrong:\n\n```yaml\nmax-age: 6\n```\n\n```xml\n<news:publication_date>2026-03-10T03:00:00Z</news:publication_date>\n```\n\nRight:\n\n```yaml\nmax-age: 6\n```\n\n```xml\n<news:publication_date>2026-03-10T09:00:00Z</news:publication_date>\n```","text-placeholder":"### text-placeholder\n\nDefault: error. Basis: Ours.\n\nA filler such as `undefined` stands where a value\
 belongs, usually because a field is mistyped or a template was not rendered.\n\nThat is a whole name, title, URL segment or query value such as `null`, `None` or `[object Object]`, or an unfilled\nexpression such as `{{ title }}` or `[slug]`. The same filler inside most headlines counts too. A headline or slug that\nmerely uses such a word is fine.\n\nWrong:\n\n```xml\n<news:title>undefined</news:title>\n```\n\nRight:\n\n```xml\n<news:title>None hurt in pier fire</news:title>\n```","news-entrie\
s-alike":`### news-entries-alike

Default: error. Basis: Ours.

A file has five or more articles, and all have one URL or one headline. The generator probably takes the value from the
site, and not from each article.

Wrong:

\`\`\`xml
<news:title>Harbour news and views</news:title>
<news:title>Harbour news and views</news:title>
<news:title>Harbour news and views</news:title>
<news:title>Harbour news and views</news:title>
<news:title>Harbour news and views</news:title>
\`\`\`

Right:

\`\`\`xml
<news:title>Ferry timetable changes</news:title>
<news:title>Market hall reopens</news:title>
\`\`\``,"news-language-invalid":`### news-language-invalid

Default: error. Basis: Google.

The language is no ISO 639 code of two or three letters, in any spelling. Google refuses the article.

Wrong:

\`\`\`xml
<news:language>jp</news:language>
\`\`\`

Right:

\`\`\`xml
<news:language>ja</news:language>
\`\`\``,"news-name-mismatch":"### news-name-mismatch\n\nDefault: error. Basis: Google.\n\n`publication-name` is set, and a name is none of those. Google asks for exactly the name that it shows in Google News.\n\nWrong:\n\n```yaml\npublication-name: Harbour Gazette\n```\n\n```xml\n<news:name>harbour gazette</news:name>\n```\n\nRight:\n\n```yaml\npublication-name: Harbour Gazette\n```\n\n```xml\n<news:name>Harbour Gazette</news:name>\n```","news-language-form":"### news-language-form\n\nDefault: war\
ning. Basis: Google.\n\nA real language is written in another form than Google documents: with a region, in upper case, or by a withdrawn code.\nChinese is `zh-cn` or `zh-tw`. Large publishers use `en-US`, so this does not block.\n\nWrong:\n\n```xml\n<news:language>en-US</news:language>\n```\n\nRight:\n\n```xml\n<news:language>en</news:language>\n```","news-near-limit":`### news-near-limit

Default: warning. Basis: Ours.

A file has 900 to 1,000 articles, so a busy day will break it. Exactly 1,000 suggests that the rest were cut off.

Wrong:

\`\`\`xml
<!-- 950 articles -->
\`\`\`

Right:

\`\`\`xml
<!-- 500 articles -->
\`\`\``,"news-none":`### news-none

Default: warning. Basis: Ours.

A news sitemap has URLs but no \`news:news\`, so Google News sees nothing in it. That is right only after two days without
an article.

Wrong:

\`\`\`xml
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>https://news.example.org/story/ferry</loc></url>
</urlset>
\`\`\`

Right:

\`\`\`xml
<!-- 3 articles -->
\`\`\``,"news-unchecked":`### news-unchecked

Default: warning. Basis: Ours.

The pull request changes code that today's articles do not test. Only the Action knows what a pull request changes.

Either there is no article, and the generator or [a file that it imports](generators.md#what-a-generator-imports) changes.
Or no headline has \`&\` or \`<\`, and the generator itself changes. Add [\`rehearse\`](rehearsal.md) to test that code.

Wrong:

\`\`\`xml
<!-- layouts/news.xml -->
<url>
  <loc>{{ .Permalink }}</loc>
  <news:news>
    <news:publication_date>{{ .Date }}</news:publication_date>
    <news:title>{{ .Title }}</news:title>
  </news:news>
</url>
\`\`\`

\`\`\`xml
<!-- 0 articles -->
\`\`\`

Right:

\`\`\`xml
<!-- layouts/news.xml -->
<url>
  <loc>{{ .Permalink }}</loc>
  <news:news>
    <news:publication_date>{{ .Date }}</news:publication_date>
    <news:title>{{ .Title }}</news:title>
  </news:news>
</url>
\`\`\`

\`\`\`xml
<news:title>Fish &amp; chips cost more</news:title>
\`\`\``,"rehearsal-differs":`### rehearsal-differs

Default: error. Basis: Ours.

The sitemap is wrong about a test article of a [rehearsal](rehearsal.md), so it would be wrong about a real one too.

- It has another headline, or another time of publication. Letter case, typographic quotes, words around the headline and a
  bare day are no difference.
- It is listed, though it is ten days old.
- It is missing, though an older one is listed.

It blocks even if a baseline has the same fault.

Wrong:

\`\`\`yaml
rehearse: exit 0 # in place of the build that wrote this sitemap
\`\`\`

\`\`\`xml
<news:title>Rehearsal 2: ?? ????? ?</news:title>
\`\`\`

Right:

\`\`\`yaml
rehearse: exit 0 # in place of the build that wrote this sitemap
\`\`\`

\`\`\`xml
<!-- 29 test articles -->
\`\`\``,"rehearsal-cut-off":`### rehearsal-cut-off

Default: warning. Basis: Ours.

The list stops before the oldest test articles of a [rehearsal](rehearsal.md)'s busy day, so a real one would lose articles.
The query probably has a limit, or gets a CMS's default page size.

Wrong:

\`\`\`yaml
rehearse: exit 0 # in place of the build that wrote this sitemap
\`\`\`

\`\`\`xml
<!-- 10 test articles -->
\`\`\`

Right:

\`\`\`yaml
rehearse: exit 0 # in place of the build that wrote this sitemap
\`\`\`

\`\`\`xml
<!-- 29 test articles -->
\`\`\``,"news-name-form":`### news-name-form

Default: warning. Basis: Google.

The name has a part in parentheses, which Google asks you to leave out, or is a URL. A bare domain is a fine name. The
rule is silent when \`publication-name\` is set.

Wrong:

\`\`\`xml
<news:name>Harbour Gazette (subscription)</news:name>
\`\`\`

Right:

\`\`\`xml
<news:name>Harbour Gazette</news:name>
\`\`\``,"news-name-varies":`### news-name-varies

Default: warning. Basis: Ours.

A file has several names for one language, and \`publication-name\` is not set. At most one of them is the name that Google
knows.

Wrong:

\`\`\`xml
<news:name>Harbour Gazette</news:name>
<news:name>Harbour Gazette</news:name>
<news:name>Gazette Online</news:name>
\`\`\`

Right:

\`\`\`xml
<news:name>Harbour Gazette</news:name>
<news:name>Harbour Gazette</news:name>
\`\`\``,"news-title-extra":`### news-title-extra

Default: warning. Basis: Google.

The publication's name, a byline or the publication date is set off by a separator at either end of the title. Google asks
for the headline alone. A headline that mentions one of them is fine, and so is a date over three days from the
article's own.

Wrong:

\`\`\`xml
<news:title>Night ferry returns | Harbour Gazette</news:title>
\`\`\`

Right:

\`\`\`xml
<news:title>Harbour Gazette wins press award</news:title>
\`\`\``,"text-double-escaped":`### text-double-escaped

Default: warning. Basis: Ours.

Once the XML is read, a name, title or \`loc\` still holds an entity, a CDATA marker or HTML markup, or a \`loc\` is
percent-encoded twice. Readers would see it literally, and a URL would lead elsewhere.

Wrong:

\`\`\`xml
<news:title><![CDATA[Fish &amp; chips return]]></news:title>
\`\`\`

Right:

\`\`\`xml
<news:title><![CDATA[Fish & chips return]]></news:title>
\`\`\``,"text-garbled":`### text-garbled

Default: warning. Basis: Ours.

A name or title is UTF-8 that was read as Latin-1, Windows-1250, -1251 or -1252, or Mac Roman, or it has U+FFFD, which
stands for a lost character. Readers would see it that way.

Wrong:

\`\`\`xml
<news:title>Caf\xC3\xA9 reopens</news:title>
\`\`\`

Right:

\`\`\`xml
<news:title>Caf\xE9 reopens</news:title>
\`\`\``,"news-deprecated-tag":"### news-deprecated-tag\n\nDefault: notice. Basis: Google.\n\n`access`, `genres`, `keywords`, `stock_tickers` and `geo_locations` are retired. Google ignores them, and they do no harm.\n\nWrong:\n\n```xml\n<news:keywords>ferry, transport</news:keywords>\n```\n\nRight:\n\n```xml\n<news:title>Night ferry returns</news:title>\n```","news-legacy-value":"### news-legacy-value\n\nDefault: notice. Basis: Google.\n\nA retired tag is repeated or misplaced, or has a value that i\
ts definition of 2011 did not allow. `access` was `Subscription` or\n`Registration`. `genres` was a comma list of `PressRelease`, `Satire`, `Blog`, `OpEd`, `Opinion` and `UserGenerated`.\n`stock_tickers` was at most five `EXCHANGE:SYMBOL`. Nothing depends on it now.\n\nWrong:\n\n```xml\n<news:genres>Transport</news:genres>\n```\n\nRight:\n\n```xml\n<news:genres>Opinion, Blog</news:genres>\n```","sitemap-empty":`### sitemap-empty

Default: notice. Basis: Google.

The sitemap has no \`url\`. That is harmless on a quiet day, though Search Console may complain. \`min-articles\` makes it
an error.

Wrong:

\`\`\`xml
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"/>
\`\`\`

Right:

\`\`\`xml
<!-- 3 articles -->
\`\`\``,"sitemap-dated-name":`### sitemap-dated-name

Default: notice. Basis: Google.

The file's name has a date in it. Google asks for one news sitemap that is kept up to date.

Wrong:

\`\`\`xml
<!-- news-2026-03-10.xml -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"/>
\`\`\`

Right:

\`\`\`xml
<!-- news-2.xml -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"/>
\`\`\``,"robots-blocks-sitemap":`### robots-blocks-sitemap

Default: error. Basis: Google.

The news sitemap, or the only index that leads to it, is disallowed for Googlebot, which then does not read it.

Wrong:

\`\`\`text
# robots.txt
User-agent: *
Disallow: /*.xml$
\`\`\`

Right:

\`\`\`text
# robots.txt
User-agent: *
Disallow: /feeds/*.xml$
\`\`\``,"robots-blocks-news":`### robots-blocks-news

Default: error. Basis: Google.

Googlebot-News's own group disallows the whole site, even on a day without articles. Or the host has several articles,
and every one is disallowed for Googlebot-News. None can then appear in Google News. If \`Disallow: /\` shuts out Googlebot too, see \`robots-blocks-all\`.

Wrong:

\`\`\`text
# robots.txt
User-agent: Googlebot-News
Disallow: /
\`\`\`

\`\`\`xml
<!-- 2 articles -->
\`\`\`

Right:

\`\`\`text
# robots.txt
User-agent: Googlebot-News
Disallow: /archive/
\`\`\``,"robots-blocks-all":"### robots-blocks-all\n\nDefault: warning. Basis: Ours.\n\nThe whole site shuts Google out: with `Disallow: /`, or with a `noindex` tag on the home page and on every page read. That is\nusual before a release, so it is only a warning in local files, or at a URL when `site` is not set. On an origin in `site`, the other\n`robots-blocks` rules or `article-noindex` apply instead. On any other origin it is no finding.\n\nWrong:\n\n```text\n# robots.txt\nUser-agent: *\nDisallow: /\n```\n\
\nRight:\n\n```text\n# robots.txt\nUser-agent: *\nDisallow: /admin/\n```","robots-blocks-article":`### robots-blocks-article

Default: warning. Basis: Google.

An article is disallowed for Googlebot-News, so listing it has no effect.

Wrong:

\`\`\`text
# robots.txt
User-agent: Googlebot-News
Disallow: /story/
\`\`\`

Right:

\`\`\`text
# robots.txt
User-agent: Googlebot-News
Disallow: /archive/
\`\`\``,"robots-invalid":`### robots-invalid

Default: warning. Basis: Google.

A \`Sitemap:\` line is relative, or a sitemap is named only under a key such as \`News Sitemap:\`. Google follows neither. Or
\`robots.txt\` answers 429 or 5xx, or not at all, which makes Google pause crawling. Any other 4xx allows everything.

Wrong:

\`\`\`text
# robots.txt
Sitemap: /news.xml
\`\`\`

Right:

\`\`\`text
# robots.txt
Sitemap: https://news.example.org/news.xml
\`\`\``,"robots-not-listed":`### robots-not-listed

Default: notice. Basis: Google.

No \`Sitemap:\` line leads to the news sitemap, directly or through an index. Google then knows of it only from Search
Console.

Wrong:

\`\`\`text
# robots.txt
User-agent: *
Allow: /
\`\`\`

Right:

\`\`\`text
# robots.txt
User-agent: *
Allow: /
Sitemap: https://news.example.org/news.xml
\`\`\``,"baseline-sitemap-gone":`### baseline-sitemap-gone

Default: error. Basis: Ours.

A news sitemap of the baseline is gone, and its articles under 48 hours old are in no other. A rename or a split is fine.

Wrong:

\`\`\`yaml
baseline: base
\`\`\`

\`\`\`xml
<!-- base/news.xml -->
<!-- 1 article -->
\`\`\`

\`\`\`xml
<!-- base/news-sport.xml -->
<loc>https://news.example.org/sport/regatta</loc>
\`\`\`

Right:

\`\`\`yaml
baseline: base
\`\`\`

\`\`\`xml
<!-- base/news-old-name.xml -->
<!-- 1 article -->
\`\`\``,"baseline-articles-dropped":"### baseline-articles-dropped\n\nDefault: error. Basis: Ours.\n\nOf a baseline sitemap's articles under 48 hours old, more than half and at least five are gone, or all and at least three. The file is valid, and the\nstories are lost.\n\nWrong:\n\n```yaml\nbaseline: base\n```\n\n```xml\n<!-- base/news.xml -->\n<!-- 20 articles -->\n```\n\n```xml\n<!-- 3 articles -->\n```\n\nRight:\n\n```yaml\nbaseline: base\n```\n\n```xml\n<!-- base/news.xml -->\n<!-- 20 articles -->\n```\n\n```xml\n<!-- 18 ar\
ticles -->\n```","baseline-date-changed":"### baseline-date-changed\n\nDefault: warning. Basis: Google.\n\nAn article's publication instant differs from the baseline's. Google wants the time of first publication, and warns\nagainst making stories look fresh. The same instant in another zone is fine.\n\nWrong:\n\n```yaml\nbaseline: base\n```\n\n```xml\n<!-- base/news.xml -->\n<news:publication_date>2026-03-09T08:00Z</news:publication_date>\n```\n\n```xml\n<news:publication_date>2026-03-10T11:00Z</news:publication_d\
ate>\n```\n\nRight:\n\n```yaml\nbaseline: base\n```\n\n```xml\n<!-- base/news.xml -->\n<news:publication_date>2026-03-09T08:00Z</news:publication_date>\n```\n\n```xml\n<news:publication_date>2026-03-09T09:00+01:00</news:publication_date>\n```","article-unreachable":`### article-unreachable

Default: error. Basis: Google.

The page is [dead](comparing.md#dead-pages), so Google has nothing to show.

Wrong:

\`\`\`yaml
check-articles: 1
\`\`\`

\`\`\`html
<!-- stories/1/index.html -->
<!doctype html>
\`\`\`

Right:

\`\`\`yaml
check-articles: 1
\`\`\`

\`\`\`html
<!-- story/1/index.html -->
<!doctype html>
\`\`\``,"article-noindex":'### article-noindex\n\nDefault: error. Basis: Google.\n\nA meta tag or an `X-Robots-Tag` header says `noindex`, `none` or a past `unavailable_after` to `robots`, `googlebot` or\n`googlebot-news`, so Google drops the article. The header is no fault on a hosted preview. Without `site`, it is also no fault\nif every page read sends it.\n\nWrong:\n\n```html\n<!-- story/1.html -->\n<meta name="robots" content="noindex, follow">\n```\n\nRight:\n\n```html\n<!-- story/1.html -->\n<meta name="rob\
ots" content="max-image-preview:large">\n```',"news-not-canonical":`### news-not-canonical

Default: error. Basis: Google.

More than half of the pages read, and at least three, have [moved](comparing.md#dead-pages). The generator probably builds its
URLs with another host, slash or ending than the site does. Wire copy beside the site's own articles does not count.

Wrong:

\`\`\`xml
<loc>https://news.example.org/story/1</loc>
<loc>https://news.example.org/story/2</loc>
<loc>https://news.example.org/story/3</loc>
\`\`\`

\`\`\`html
<!-- story/1.html -->
<link rel="canonical" href="https://news.example.org/story/1/">
\`\`\`

\`\`\`html
<!-- story/2.html -->
<link rel="canonical" href="https://news.example.org/story/2/">
\`\`\`

\`\`\`html
<!-- story/3.html -->
<link rel="canonical" href="https://news.example.org/story/3/">
\`\`\`

Right:

\`\`\`xml
<loc>https://news.example.org/story/1</loc>
<loc>https://news.example.org/story/2</loc>
<loc>https://news.example.org/story/3</loc>
\`\`\`

\`\`\`html
<!-- story/1.html -->
<link rel="canonical" href="https://news.example.org/story/1">
\`\`\`

\`\`\`html
<!-- story/2.html -->
<link rel="canonical" href="https://news.example.org/story/2">
\`\`\`

\`\`\`html
<!-- story/3.html -->
<link rel="canonical" href="https://news.example.org/story/3">
\`\`\``,"article-is-listing":`### article-is-listing

Default: warning. Basis: Ours.

The page's JSON-LD says \`CollectionPage\`, and names no article as the page's own. It is a section or a tag, and no article.

Wrong:

\`\`\`html
<!-- story/1.html -->
<script type="application/ld+json">{ "@type": "CollectionPage" }</script>
\`\`\`

Right:

\`\`\`html
<!-- story/1.html -->
<script type="application/ld+json">{ "@type": "NewsArticle" }</script>
\`\`\``,"article-not-canonical":`### article-not-canonical

Default: warning. Basis: Google.

The URL redirects for good, or its page names another canonical URL. Google asks for canonical URLs in a sitemap.

Wrong:

\`\`\`html
<!-- story/1.html -->
<link rel="canonical" href="https://news.example.org/story/1/">
\`\`\`

Right:

\`\`\`html
<!-- story/1.html -->
<link rel="canonical" href="https://news.example.org/story/1">
\`\`\``,"article-date-mismatch":`### article-date-mismatch

Default: warning. Basis: Google.

The page's date, in JSON-LD, microdata or a meta tag, is over ten minutes from the entry, so Google may show a wrong
time. The entry may hold the modified time, or a wrong offset.

Wrong:

\`\`\`html
<!-- story/1.html -->
<meta property="article:published_time" content="2026-03-10T10:45:00+01:00">
\`\`\`

Right:

\`\`\`html
<!-- story/1.html -->
<meta property="article:published_time" content="2026-03-10T11:45:00+01:00">
\`\`\``,"article-title-mismatch":"### article-title-mismatch\n\nDefault: warning. Basis: Google.\n\nThe page has another headline, and Google asks for the one on the site. The title's words must be, in order, in JSON-LD\n`headline`, `og:title`, `h1` or `title`.\nCase, punctuation, entities, spacing and a site's name after a separator do not count.\n\nWrong:\n\n```html\n<!-- story/1.html -->\n<h1>Fish market reopens</h1>\n```\n\nRight:\n\n```html\n<!-- story/1.html -->\n<h1>Ferry Timetable Changes, Part&nbsp;1</h1>\
\n```","article-language-mismatch":`### article-language-mismatch

Default: warning. Basis: Ours.

\`<html lang>\` is another language than the entry's, so the article may be shown to the wrong readers. A region does not
count.

Wrong:

\`\`\`html
<!-- story/1.html -->
<html lang="de">
\`\`\`

Right:

\`\`\`html
<!-- story/1.html -->
<html lang="en-GB">
\`\`\``,"news-articles-missing":`### news-articles-missing

Default: error. Basis: Ours.

Recent articles are missing, and [no choice explains the gap](comparing.md#missing-articles). The query may fail, have a limit or
leave out a section, or the file may be stale. If a section is left out on purpose,
write \`ignore: news-articles-missing /sport/**\`.

Wrong:

\`\`\`yaml
sitemaps: .
\`\`\`

\`\`\`xml
<!-- sitemap.xml -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>https://news.example.org/fog</loc><lastmod>2026-03-10</lastmod></url>
  <url><loc>https://news.example.org/tide</loc><lastmod>2026-03-10</lastmod></url>
  <url><loc>https://news.example.org/regatta</loc><lastmod>2026-03-10</lastmod></url>
</urlset>
\`\`\`

\`\`\`html
<!-- story/1.html -->
<h1>Ferry timetable changes, part 1</h1>
\`\`\`

\`\`\`html
<!-- fog.html -->
<script type="application/ld+json">{ "@type": "NewsArticle", "datePublished": "2026-03-10T08:00:00Z" }</script>
\`\`\`

\`\`\`html
<!-- tide.html -->
<script type="application/ld+json">{ "@type": "NewsArticle", "datePublished": "2026-03-10T08:00:00Z" }</script>
\`\`\`

\`\`\`html
<!-- regatta.html -->
<script type="application/ld+json">{ "@type": "NewsArticle", "datePublished": "2026-03-10T08:00:00Z" }</script>
\`\`\`

Right:

\`\`\`yaml
sitemaps: .
\`\`\`

\`\`\`xml
<!-- sitemap.xml -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>https://news.example.org/fog</loc><lastmod>2026-03-10</lastmod></url>
  <url><loc>https://news.example.org/tide</loc><lastmod>2026-03-10</lastmod></url>
  <url><loc>https://news.example.org/regatta</loc><lastmod>2026-03-10</lastmod></url>
</urlset>
\`\`\`

\`\`\`html
<!-- story/1.html -->
<h1>Ferry timetable changes, part 1</h1>
\`\`\`

\`\`\`html
<!-- fog.html -->
<script type="application/ld+json">{ "@type": "NewsArticle", "datePublished": "2026-02-01T08:00:00Z" }</script>
\`\`\`

\`\`\`html
<!-- tide.html -->
<script type="application/ld+json">{ "@type": "NewsArticle", "datePublished": "2026-02-01T08:00:00Z" }</script>
\`\`\`

\`\`\`html
<!-- regatta.html -->
<script type="application/ld+json">{ "@type": "NewsArticle", "datePublished": "2026-02-01T08:00:00Z" }</script>
\`\`\``,"article-not-listed":`### article-not-listed

Default: warning. Basis: Ours.

A [recent article](comparing.md#missing-articles) is in no news sitemap. The generator's query probably leaves out a section.

Wrong:

\`\`\`yaml
sitemaps: .
\`\`\`

\`\`\`xml
<!-- sitemap.xml -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>https://news.example.org/regatta</loc><lastmod>2026-03-10</lastmod></url>
</urlset>
\`\`\`

\`\`\`html
<!-- story/1.html -->
<h1>Ferry timetable changes, part 1</h1>
\`\`\`

\`\`\`html
<!-- regatta.html -->
<script type="application/ld+json">{ "@type": "NewsArticle", "datePublished": "2026-03-10T08:00:00Z" }</script>
\`\`\`

Right:

\`\`\`yaml
sitemaps: .
\`\`\`

\`\`\`xml
<!-- sitemap.xml -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>https://news.example.org/regatta</loc><lastmod>2026-03-10</lastmod></url>
</urlset>
\`\`\`

\`\`\`html
<!-- story/1.html -->
<h1>Ferry timetable changes, part 1</h1>
\`\`\`

\`\`\`html
<!-- regatta.html -->
<script type="application/ld+json">{ "@type": "NewsArticle", "datePublished": "2026-02-01T08:00:00Z" }</script>
\`\`\``,"google-sitemap-errors":`### google-sitemap-errors

Default: error. Basis: Google.

Google found errors when it last read the news sitemap. The API gives only their number, and Search Console's Sitemaps
report names them. The finding stays until Google reads the corrected file. An index's errors give only a note if they may
be in its other sitemaps. So do the errors of a sitemap that [may have been empty](search-console.md).

Wrong:

\`\`\`json
{ "errors": "2" }
\`\`\`

Right:

\`\`\`json
{ "errors": "0" }
\`\`\``,"google-sitemap-unread":`### google-sitemap-unread

Default: warning. Basis: Google.

The sitemap is not submitted, by itself or in an index, or Google last read it over 48 hours ago. That margin is ours, and
a new submission gets it too. Google may read a sitemap that only robots.txt names, but Search Console does not report on it.

Wrong:

\`\`\`json
{ "lastDownloaded": "2026-03-06T08:00:00Z" }
\`\`\`

Right:

\`\`\`json
{ "lastDownloaded": "2026-03-10T11:00:00Z" }
\`\`\``,"google-article-not-indexed":`### google-article-not-indexed

Default: warning. Basis: Google.

One of the ten newest articles that are over two hours old is not in Google's index.

Wrong:

\`\`\`json
{ "verdict": "NEUTRAL", "coverageState": "Crawled - currently not indexed" }
\`\`\`

Right:

\`\`\`json
{ "verdict": "PASS", "coverageState": "Submitted and indexed" }
\`\`\``,"google-unavailable":`### google-unavailable

Default: warning. Basis: Ours.

The API refused or failed, or the token's account has no verified property for the site, so the other rules of this
group saw little or nothing.

Wrong:

\`\`\`json
{ "permissionLevel": "siteUnverifiedUser" }
\`\`\`

Right:

\`\`\`json
{ "permissionLevel": "siteFullUser" }
\`\`\``};export{RULE_ENTRIES};
