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
