import { expect, test } from "vitest";
import { NAMESPACES } from "../src/sitemap/namespaces.js";
import { packed } from "../src/sitemap/pack.js";
import { readSitemap } from "../src/sitemap/read.js";
import { loadEngine } from "../src/sitemap/schema/engine.js";
import { contentOf } from "../src/sitemap/sniff.js";

const LOCS = [
  "https://a.example/one",
  " https://B.example:443/é?a=1&amp;b ",
  "https://a.example",
  "/relative",
  "a<b/>",
  "",
];
const TITLES = ["Ferry’s back", "<![CDATA[A & B]]>", "one\rtwo", "a<!-- -->b", ""];
const DATES = ["2026-03-10T09:00:00Z", "2026-03-10", "soon"];

const article = (loc, title, date) =>
  `<url><loc>${loc}</loc><lastmod >${date}</lastmod><n:news><n:publication><n:name>${title}</n:name><n:language/></n:publication><n:publication_date>${date}</n:publication_date><n:title>${title}</n:title></n:news></url>`;

const seen = (value) =>
  value?.tag ? { name: value.name, tag: value.tag, offset: value.offset, end: value.end, text: value.text } : value;

test("a packed entry reads as the entry that it was made from", async () => {
  const body = LOCS.flatMap((loc) => TITLES.flatMap((title) => DATES.map((date) => article(loc, title, date))));
  const xml = `<urlset xmlns="${NAMESPACES.core}" xmlns:n="${NAMESPACES.news}">${body.join("")}<url/></urlset>`;
  const { entries } = readSitemap(contentOf(Buffer.from(xml)), await loadEngine());
  const fieldsOf = (entry) => Object.keys(entries[0]).map((key) => [key, seen(entry[key])]);
  expect(entries).toHaveLength(body.length + 1);
  expect(packed(entries, xml).map(fieldsOf)).toEqual(entries.map(fieldsOf));
});
