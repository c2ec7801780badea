import { gzipSync } from "node:zlib";
import { indexOf, many, page, PROLOG, single, SITE, urlset } from "../support/sitemaps.js";

const sound = single();
const titled = (title) => single({ title });
const withDoctype = (doctype, xml = sound) => xml.replace("<urlset", `${doctype}\n<urlset`);
const corrupt = gzipSync(many(40)).fill(0xff, 200, 220);

export default {
  "sitemap-unreachable": {
    valid: [
      { files: { "index.xml": indexOf(`${SITE}/news.xml`, "https://example.net/feeds/news.xml"), "news.xml": sound } },
      {
        files: {
          "static/index.xml": indexOf(`${SITE}/news.xml`),
          "public/index.xml": indexOf(`${SITE}/news.xml`),
          "public/news.xml": sound,
        },
      },
      { files: { "index.xml": indexOf(`${SITE}/news.xml`, `${SITE}/newsletter.xml`), "news.xml": sound } },
      {
        files: { "index.xml": indexOf(`${SITE}/news.xml`, `${SITE}/live-news.xml`), "news.xml": sound },
        options: { exclude: "live-news.xml" },
      },
    ],
    invalid: [
      {
        files: {
          "public/index.xml": indexOf(`${SITE}/news.xml`),
          "public/news.xml": sound,
          "dist/index.xml": indexOf(`${SITE}/news.xml`),
        },
        says: /looked for at "dist\/news\.xml"/,
      },
      {
        files: {
          "index.xml": indexOf(`${SITE}/posts.xml`, `${SITE}/de/news.xml`),
          "posts.xml": urlset(),
          "news.xml": sound,
        },
      },
      {
        files: { "index.xml": indexOf(`${SITE}/news.xml`, `${SITE}/de/news.xml`), "news.xml": sound },
        says: /de\/news\.xml/,
        line: 4,
      },
      { files: { "out/index.xml": indexOf(`${SITE}/news.xml`), "news.xml": sound } },
    ],
  },
  "gzip-invalid": {
    valid: [gzipSync(sound)],
    invalid: [
      { name: "gzip data that is cut off", xml: gzipSync(sound).subarray(0, -5) },
      { name: "damaged gzip data", xml: corrupt },
    ],
  },
  "file-too-large": {
    valid: [single({ url: `<x xmlns="urn:x">${"<x>".repeat(61)}${"</x>".repeat(62)}` })],
    invalid: [
      { xml: () => gzipSync(Buffer.concat([Buffer.from(sound), Buffer.alloc(50 * 2 ** 20, " ")])), says: /52,428,800/ },
      { xml: single({ url: `<x xmlns="urn:x">${"<x>".repeat(62)}${"</x>".repeat(63)}` }), says: /64 deep/ },
      {
        xml: sound.replace("<url>", `<url ${Array.from({ length: 257 }, (_, i) => `a${i}=""`).join(" ")}>`),
        says: /256 attributes/,
      },
      { xml: () => titled("x".repeat(10_000_001)), says: /10,000,000 characters/ },
      { xml: () => single({ url: "<a/>".repeat(1_250_000) }), says: /1,250,000 elements/ },
      {
        name: "too many faults of the schema",
        xml: () => single({ url: "<a/>".repeat(300_001) }),
        says: /300,000 faults/,
      },
      {
        name: "too many faults of the rules",
        xml: () => single({ url: '<xhtml:link hreflang="?"/>'.repeat(150_001) }),
        says: /300,000 faults/,
      },
    ],
  },
  "encoding-not-utf8": {
    valid: [
      `\uFEFF${titled("Smørrebrød")}`,
      sound.replace("UTF-8", "utf-8"),
      { xml: titled("\uFFFD"), also: ["text-garbled"] },
    ],
    invalid: [
      { xml: Buffer.from(single({ loc: `${SITE}/smør` }), "latin1"), line: 4 },
      { xml: Buffer.from(single({ title: "Smør", date: "soon" }), "latin1"), also: ["date-invalid"] },
      { xml: sound.replace("UTF-8", "windows-1252"), fix: "UTF-8" },
      { files: { "latest.xml": Buffer.from(`\uFEFF${sound}`, "utf16le") }, says: /UTF-16/ },
      { xml: Buffer.from(sound, "utf16le").swap16(), says: /UTF-16/ },
    ],
  },
  "xml-malformed": {
    valid: [titled("<![CDATA[Fish & chips <3]]>"), `${sound}<!-- a & b -->`, titled("&#x1F600; &apos;")],
    invalid: [
      { xml: single({ url: "<?a?b?>" }), says: /processing instruction/ },
      { xml: sound.replace("?>\n", "?\r\n"), line: 1, column: 38 },
      {
        files: { "index.xml": indexOf(`<![CDATA[${SITE}/gn.xml]]>`).slice(0, -9), "gn.xml": sound },
        source: "index.xml",
      },
      { files: { "latest.xml": `Traceback in <module>\n${sound}` }, says: /text stands before/ },
      Buffer.from(titled("東").replace(/東[^]*/, "東")).subarray(0, -1),
      { xml: many(3, { title: "Fish & chips" }), says: /&amp;/, line: 11, column: 24 },
      { xml: single({ title: "<!-- a & b --><![CDATA[&]]> R&D; more" }), says: /&D;/ },
      { xml: single({ url: '<xhtml:link href="?a&b"/>' }), says: /bare &/, line: 5 },
      { xml: titled("Caf&eacute;"), says: /&eacute;.*HTML/ },
      { xml: titled("Form\ffeed"), says: /U\+000C/, column: 23 },
      { xml: titled("Bell&#7;"), says: /&#7;/ },
      { xml: titled("3 < 4"), says: /&lt;/ },
      { xml: titled("One<br>two"), says: /<br> is still open/ },
      { xml: sound.slice(0, -30), says: /cut off/ },
      { xml: `<br />\n<b>Notice</b>: Undefined offset<br />\n${sound}`, says: /before the XML/, line: 1 },
      { xml: sound.replace("<urlset", "debug\n<urlset"), says: /text stands before/, line: 2 },
      { xml: `${sound}cached & served`, says: /text stands after/, line: 15 },
      { xml: sound + urlset().replace(PROLOG, ""), says: /after/ },
      { xml: `\uFEFF\uFEFF${sound}`, says: /byte-order mark/ },
      { xml: `<!-- built today -->${sound}`, says: /declaration/ },
      { xml: sound.replace("<url>", '<url a="1" a="2">'), says: /duplicate attribute/ },
      { xml: single({ url: "<a:b:c/>" }), says: /a:b:c/ },
      { files: { "index.xml": indexOf(`${SITE}/news.xml?a&b`), "news.xml": sound } },
    ],
  },
  "xml-leading-whitespace": {
    valid: [sound.replace(PROLOG, "\n\n")],
    invalid: [
      { xml: `\r\n ${sound}`, line: 2, column: 2 },
      { xml: ` ${urlset(page("/a"), sound.match(/<url>[^]*<\/url>/)[0])}`, also: ["loc-invalid"] },
    ],
  },
  "xml-doctype": {
    valid: [titled("<![CDATA[The <!DOCTYPE and you]]>")],
    invalid: [
      { xml: withDoctype("<!DOCTYPE urlset>"), line: 2 },
      withDoctype('<!DOCTYPE urlset [<!ENTITY word "text">]>', titled("&word;")),
      { xml: withDoctype("<!DOCTYPE urlset>", titled(null)), also: ["element-missing"] },
    ],
  },
  "not-a-sitemap": {
    valid: [sound, titled("<![CDATA[On the html element]]>")],
    invalid: [
      { files: { "news-sitemap.xml": "<html><p>{% oops %}" }, line: 1 },
      { files: { "latest.xml": sound.replaceAll("urlset", "urlsets") } },
      { xml: " \n", says: /no content/ },
      { xml: PROLOG, says: /no content/ },
      { xml: "<!doctype html><p>Gone", says: /HTML/ },
      { xml: "<h1>Bad gateway</h1>", says: /HTML/ },
      { xml: '<feed xmlns="http://www.w3.org/2005/Atom"/>', says: /Atom/ },
      { xml: '[{"loc": "<url>"}]', says: /JSON/ },
      { xml: `${SITE}/a\n${SITE}/b\n`, says: /list of URLs/ },
      { xml: "<Error><Code>NoSuchKey</Code></Error>", says: /<Error>/ },
      { xml: sound.replaceAll("urlset", "UrlSet"), fix: "urlset" },
    ],
  },
};
