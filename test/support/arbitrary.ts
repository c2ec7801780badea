// Sitemaps for property tests.
import fc from "fast-check";
import { entry, hoursAgo, SITE, urlset } from "./sitemaps.js";

/** `GATE_RUNS` and `GATE_SEED` turn the quick, repeatable tests into a long fuzzing run. */
export const runs = (count) => ({
  numRuns: count * Number(process.env.GATE_RUNS ?? 1),
  seed: Number(process.env.GATE_SEED ?? 20260310),
});

/** Each blocks, with a cause of its own. */
export const BLOCKING = [
  { title: null },
  { name: "" },
  { language: "klingon" },
  { date: "yesterday" },
  { origin: "http://localhost" },
  { news: "<news:author/>" },
  { url: "<lastmod>now</lastmod>" },
];

const ADVISORY = [
  { date: hoursAgo(55) },
  { language: "en-GB" },
  { title: "Fog &amp;amp; frost | Harbour Gazette" },
  { origin: `${SITE}/été` },
  { url: "<priority>2</priority>" },
  { news: "<news:genres>News</news:genres>" },
];

const fields = fc.oneof(
  fc.constant({}),
  fc.constantFrom(...BLOCKING, ...ADVISORY, { loc: null }, { date: hoursAgo(900) }, { loc: `${SITE}/same` }),
);

/** The fields of each article of a sitemap that parses, but may have any number of faults. */
export const articles = fc.array(
  fc.tuple(fields, fields).map(([a, b]) => ({ ...a, ...b })),
  { maxLength: 8 },
);

export const sitemapOf = (list) => urlset(list.map((each, id) => entry(id, each)));

const SPLINTERS = [
  ...[
    "<",
    ">",
    "&",
    ";",
    '"',
    "'",
    "/",
    "=",
    ":",
    "?",
    " ",
    "\r",
    "\0",
    "\u000B",
    "\u0085",
    "\uFEFF",
    "\uFFFE",
    "é",
    "😀",
    "-",
    "--",
    "]]>",
  ],
  ...[
    "<!--",
    "-->",
    "<![CDATA[",
    "<?",
    "?>",
    "<?pi?>",
    "<?a?b?>",
    "<?xml?>",
    '<?xml version="1.1"?>',
    "<!DOCTYPE urlset>",
    "&#0;",
    "&#xD800;",
    "&#9;",
    "&amp",
    "&lt;",
  ],
  ...[
    "<url>",
    "</url>",
    "<url/>",
    "<loc/>",
    "<x/>",
    "<:x/>",
    "<p:x/>",
    "<batch/>",
    "<news:news/>",
    "<news:title>t</news:title>",
    "<news:publication/>",
    "<sitemap/>",
  ],
  ...[
    "<image:image/>",
    "<image:loc/>",
    "<video:video/>",
    "<video:rating>9</video:rating>",
    "<xhtml:link/>",
    '<f xmlns="urn:f"><loc/></f>',
    "<priority>1e0</priority>",
  ],
  ...[
    ' a="1"',
    ' xmlns=""',
    ' xmlns:news=""',
    ' xml:lang="en"',
    ' xmlns:xml="urn:x"',
    ' __proto__="1"',
    "<constructor/>",
  ],
];

const edit = fc.record({
  at: fc.nat(),
  atTag: fc.boolean(),
  removed: fc.oneof({ weight: 3, arbitrary: fc.constant(0) }, fc.nat(3), fc.nat(60)),
  inserted: fc.oneof({ weight: 5, arbitrary: fc.constantFrom(...SPLINTERS) }, fc.string({ maxLength: 2 })),
});

function applyEdit(xml, { at, atTag, removed, inserted }) {
  const start = atTag ? xml.indexOf(">", at % xml.length) + (at % 2) : at % xml.length;
  return xml.slice(0, Math.max(0, start)) + inserted + xml.slice(Math.max(0, start) + removed);
}

/** A sitemap after a few edits, most of which break it. */
export const mutated = (list = articles) =>
  fc
    .tuple(list, fc.array(edit, { minLength: 1, maxLength: 3 }))
    .map(([fields, edits]) => edits.reduce(applyEdit, sitemapOf(fields)));

const VALUES = fc.oneof(
  fc.constantFrom("", "0", "1", "-1", "+1", "0.5", "1e0", "5.0", "28800", "28801", "9".repeat(30), "daily", "Daily"),
  fc.constantFrom("2026", "2026-03", "2026-13-01", "2026-03-10T09:00", "2026-03-10T09:00:00.5+14:00", "٢٠٢٦"),
  fc.constantFrom("/a", `${SITE}/a b`, `${SITE}/a\nb`, `${SITE}/😀`, `${SITE}/${"a".repeat(2030)}`, "&lt;&amp;"),
  fc.string({ maxLength: 4 }).map((text) => `<![CDATA[${text.replaceAll("]", "")}]]>`),
);

const ELEMENTS = fc.oneof(
  fc.constantFrom(...SPLINTERS.filter((splinter) => /^<(?!:|p:).*(?:\/>|<\/[\w:]+>)$/.test(splinter)), "stray"),
  fc.tuple(fc.constantFrom("lastmod", "changefreq", "priority"), VALUES).map(([n, v]) => `<${n}>${v}</${n}>`),
  VALUES.map((value) => `<image:image><image:loc>${value}</image:loc></image:image>`),
  fc
    .tuple(fc.constantFrom("video:duration", "video:rating", "video:title"), VALUES)
    .map(([name, value]) => `<video:video><${name}>${value}</${name}></video:video>`),
);

/** Each is a pattern for where to edit, and what to put in the place of a match. */
const soundEdit = fc.oneof(
  VALUES.map((value) => [/(?<=<[\w:]+>)[^<\n]+(?=<\/)/g, () => value]),
  ELEMENTS.map((element) => [/<\/[\w:]+>/g, (endTag) => element + endTag]),
  ELEMENTS.map((element) => [/<url>/g, (startTag) => startTag + element]),
  fc.constantFrom(
    [/<([\w:]+)>[^<]*<\/\1>/g, () => ""],
    [/<([\w:]+)>[^<]*<\/\1>/g, (element) => element + element],
    [/<[\w:]+(?=>)/g, (start) => `${start} a="1"`],
  ),
);

function applySoundEdit(xml, [[pattern, rewrite], at]) {
  const matches = [...xml.matchAll(pattern)];
  const match = matches[at % matches.length];
  return match ? xml.slice(0, match.index) + rewrite(match[0]) + xml.slice(match.index + match[0].length) : xml;
}

/** A sitemap after a few edits to its values and elements, which leave it well-formed for the schemas to judge. */
export const rearranged = fc
  .tuple(articles, fc.array(fc.tuple(soundEdit, fc.nat()), { minLength: 1, maxLength: 4 }))
  .map(([fields, edits]) => edits.reduce(applySoundEdit, sitemapOf([{}, ...fields])));
