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
