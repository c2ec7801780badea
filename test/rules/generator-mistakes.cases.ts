// Two of these rules block on a heuristic, so the sound look-alikes matter most.
import { entry, indexOf, many, page, range, single, SITE, urlset } from "../support/sitemaps.js";
import { fixes } from "./table.js";

const escape = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const titled = (title) => single({ title: escape(title) });
const at = (loc) => single({ loc: escape(loc) });
const under = (path) => at(SITE + path);
const headlines = (...titles) => urlset(titles.map((title, id) => entry(id, { title: escape(title) })));
const series = (count, title) => headlines(...range(count).map((n) => title.replaceAll("§", n)));
const HOST = new URL(SITE).host;
const STORY = `${SITE}/story/1`;
const listedAs = (url) => ({ "out/news.xml": many(2), "out/robots.txt": `Sitemap: ${url}` });
const indexedAs = (url) => ({ "out/news.xml": many(2), "out/index.xml": indexOf(url) });
const misread = (text, encoding) => new TextDecoder(encoding).decode(Buffer.from(text));

export default {
  "text-placeholder": {
    valid: [
      ...[
        "Review: None",
        "None hurt",
        "None - the verdict on a year of promises",
        "Null Island",
        "NAN",
        "Nan",
        "$AAPL",
        "@home",
        "[속보]",
        "100%",
        "…",
        "1984",
      ].map(titled),
      ...["Why {{ title }} breaks", "undefined behaviour in C", "null und nichtig", "[Video] Ferry", "$5 off"].map(
        titled,
      ),
      ...[
        "/places/nan/",
        "/none/a",
        "/null-result",
        "/@desk/a",
        "/tag/$aapl",
        "/wiki/Help:Null",
        "/a?q=null-result&null=1",
      ].map(under),
      ...["/%E6%9D%B1", "/%d0%b0", "/web/*/a", "/rivers/nil"].map(under),
      ...[
        "Mystery object (UFO)",
        "Flying object (1957)",
        "Unidentified object (2)",
        "Liquid error at brewery: 10,000 litres lost",
        "Liquid error: a brewery counts the cost",
        "Translation missing: why the signs are in English only",
        "Why [object Object] shows up on tax forms",
        "Art@facade",
        "[redacted]",
        "‘None’",
        "None!",
        "Inflation bei null",
        "null zu null",
        "Incendio a None, nessun ferito",
        "Le NaN fait son festival",
        "Hausse de 5 %d’ici 2030",
        "「undefined」と表示される不具合",
        "Почему сайт пишет undefined",
      ].map(titled),
      headlines("None hurt in fire", "None of the above wins", "None shall pass", "Ferry is back"),
      headlines("Why {{ title }} breaks", "The end of [object Object]", "undefined behaviour in C"),
      headlines(...range(6).map((n) => (n > 3 ? `Ferry ${n}` : `On undefined behaviour, part ${n}`))),
      ...["[video] Ferry §", "{Review} Book §", "$AAPL up §%", "[속보] 여객선 §", "La nullité du vote §"].map((title) =>
        series(6, title),
      ),
    ],
    invalid: [
      ...["undefined", "None", "<nil>", "<no value>", "Array", "undefined undefined", "[object Object]"].map(titled),
      ...["{{ .Title }}", "${title}", "#{title}", "{title}", "<%= title %>", "%%title%% %%sep%%", "%s"].map(titled),
      ...["$post->title", "@Model.Title", "#<Post:0x000055d0>", "org.news.Post@1b6d3586", "System.Object"].map(titled),
      ...["{ post.title }", "$(title)", "[TITLE]", "None - None", "<Post: Post object (1)>"].map(titled),
      single({ name: "Harbour Post", title: "undefined | Harbour Post" }),
      under("/?p={{id}}"),
      titled("<built-in method title of str object at 0x7f3a>"),
      ...["/null.html", "/NaN/NaN/a", "/None/", "/[slug]", "/%5B...slug%5D", "/:slug", "/%7Bid%7D", "/<int:pk>/"].map(
        under,
      ),
      ...["/%category%/a", "/story-${id}", "/#{slug}", "/%3Cnil%3E", "/a?id=[object%20Object]"].map(under),
      { xml: many(3, { loc: `${SITE}/undefined` }), count: 3 },
      { xml: many(3, { loc: `${SITE}/undefined` }).replace("undefined", "a"), count: 2 },
      { xml: urlset(entry(1, { name: "null" }), entry(2, { name: "null" }), entry(3)), count: 2 },
      ...["/a?slug=undefined", "/a?b=1&id=null#top", "/?p=None", "/a?id=%7Bid%7D", "/a?id=:id"].map(under),
      ...["Post object (12)", "translation missing: en.posts.title", "Liquid error (line 3): no filter"].map(titled),
      ...["[object Object] wins seat §", "undefined wins seat §", "Ferry § | null", "None: Ferry §"]
        .concat("Ferry § - Array", "Ferry § {{ site }}", "Ferry by #<User:0x00§f>", "Ferry § in <no value>")
        .map((title) => ({ xml: series(3, title), count: 3 })),
      { xml: series(5, "Ferry § stops at None"), count: 5 },
      { xml: many(5, { title: "undefined | Example" }), count: 5 },
      { xml: many(5, { loc: `${SITE}/a?slug=undefined` }), count: 5 },
      { xml: series(3, "Recipe object (§)"), count: 3 },
      titled("PressRelease object (2)"),
    ],
  },
  "news-entries-alike": {
    valid: [
      many(4, { title: "Weather" }),
      headlines(...range(5).map(() => "Weather"), "Ferry"),
      { xml: many(4, { loc: STORY }), also: ["loc-duplicate"] },
      { xml: many(5, { loc: "/story" }), also: ["loc-invalid"] },
      { xml: many(5, { loc: SITE + STORY }), also: ["loc-misjoined"] },
      { xml: many(5, { title: "" }), also: ["element-missing"] },
    ],
    invalid: [
      many(5, { loc: STORY }),
      many(5, { title: "Harbour news" }),
      many(5, { loc: STORY, title: "Harbour news" }),
      { xml: many(5, { loc: `${SITE}/` }), also: ["loc-untidy"] },
      { xml: many(5, { title: "undefined" }), options: { rules: "text-placeholder=off" } },
      { xml: many(5, { title: "Harbour news" }).replace("story/2", "story/1"), also: ["loc-duplicate"] },
    ],
  },
  "loc-misjoined": {
    valid: [
      ...["/read?from=https://example.net/a", `/read?from=${STORY}`, "/https://example.net/a", "/a?b=c\\d"].map(under),
      ...[`/web/20260310/${STORY}`, "/reviews/example.net/a", "/why-https/a", `/${HOST}-turns-ten`].map(under),
      ...["example.com.au", "example.community", "example.xn--p1ai", "paper.example", "http.example.org"].map((host) =>
        at(`https://${host}/a`),
      ),
      urlset(entry(1, { origin: "https://example.co" }), entry(2, { origin: "https://example.com" })),
      {
        xml: at("https://example.com-cdn.net/a"),
        options: { site: "https://example.com" },
        also: ["loc-wrong-origin"],
      },
      { xml: at("https://app.staging/a"), options: { site: "https://app.staging" } },
    ],
    invalid: [
      ...fixes(at, [
        ...[SITE, `${SITE}/`, `${SITE}/news/`, `${SITE}/2026/03/`, "https://", "http://"].map((start) => [
          start + STORY,
          STORY,
        ]),
        ...[`https//${HOST}`, `/${HOST}`, `//${HOST}`, `/news//${HOST}`, HOST, `/https:/${HOST}`].map((again) => [
          `${SITE}${again}/story/1`,
          STORY,
        ]),
        [`${SITE}/${encodeURIComponent(STORY)}`, STORY],
        [`${SITE}\\story\\1`, STORY],
        [STORY.replaceAll("/", "\\/"), STORY],
        [`${SITE}:8443story/1`, `${SITE}:8443/story/1`],
        [`${SITE}${SITE}//café?utm_source=a`, `${SITE}//café?utm_source=a`],
        ...["story/1", "2026/a", "ferry.html"].map((path) => [SITE + path, undefined]),
        [`${SITE}https://example.net/a`, undefined],
      ]),
      { xml: under("story/1"), options: { site: SITE }, fix: STORY },
      { xml: urlset(page(`${SITE}/`), entry(1, { loc: `${SITE}story/1` })), fix: STORY },
      { xml: under("/http://localhost:3000/story/1"), options: { site: SITE }, fix: STORY },
      ...[`https://${SITE}/news.xml`, `${SITE}news.xml`, `${SITE}/${SITE}/news.xml`].flatMap((url) => [
        { files: listedAs(url), source: "out/robots.txt", fix: `${SITE}/news.xml` },
        { files: indexedAs(url), source: "out/index.xml" },
      ]),
      ...[`${SITE}/${SITE}/news.xml`, `http://${SITE}/news.xml`, `${SITE}news.xml`].map((url) => ({
        files: { "news.xml": many(2), "robots.txt": `Sitemap: ${url}` },
        options: { sitemaps: `${SITE}/` },
      })),
      {
        files: { ...listedAs(`${SITE}news.xml`), "out/news.xml": many(2).replaceAll("org/story/", "orgstory-") },
        count: 3,
      },
    ],
  },
  "loc-untidy": {
    valid: [
      ...["/?p=12", "/a?from=https://example.net//b", "/.well/a...b", "/a?autumn=1"].map(under),
      urlset(page(`${SITE}/`), entry(1)),
    ],
    invalid: fixes(under, [
      ["//story/1", STORY],
      ["/a/../story/./1", STORY],
      ["/story/1?utm_source=a&page=2&fbclid=b", `${STORY}?page=2`],
      ...["", "/", "/index.html", "/?utm_source=a"].map((path) => [path, undefined]),
    ]),
  },
  "text-garbled": {
    valid: [
      ...["NÃO À GREVE", "«AMANHÃ»", "“IRMÃ” E MAÇÃ…", "Âge légal", "«\u00A0Un été\u00A0»", "„Spaß“ für 5×£10"].map(
        titled,
      ),
      ...["PÅ… Å\u00A0vinne", "SNÍŽÍŠ DANĚ", "«Здесь» — РФ и США", "Why √2 is odd", "«Ya está»… Hà Nội"].map(titled),
    ],
    invalid: [
      ...fixes(titled, [
        ["CafÃ© ownerâ€™s protest", "Café owner’s protest"],
        ["CafÃƒÂ©", "Café"],
        ["ACCIÃ“N", "ACCIÓN"],
        ["ÐœÐ¸Ñ€", "Мир"],
        ["æ—¥æœ¬", "日本"],
        [misread("Привет", "windows-1251"), "Привет"],
        [misread("Café", "windows-1250"), "Café"],
        [misread("It’s back", "macintosh"), "It’s back"],
        ["â€œBackâ€ at last", undefined],
        ["Festa in cittÃ", undefined],
        ["Caf\uFFFD opens", undefined],
      ]),
      { xml: single({ name: "SÃ¼dkurier" }), fix: "Südkurier" },
    ],
  },
};
