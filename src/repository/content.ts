// Finds an article's own file, and the line of its front matter that holds a value.
import { groupBy } from "../shared/collections.js";
import { DAY } from "../shared/dates.js";
import { percentDecoded, urlPathOf } from "../shared/paths.js";
import type { Checkout } from "./checkout.js";
import type { CodeLine } from "./writes.js";

export interface Article {
  url: string;
  title: string | undefined;
}

const CONTENT = /\.(?:md|mdx|mdoc|markdown|html|njk|liquid|adoc|rst|org|json|ya?ml)$/i;
/** As in `ferry.de.md` and `ferry.pt-br.md`. */
export const TRANSLATION = /\.[a-z]{2}(?:-[a-z]+)?\.\w+$/i;
/** What front matter calls each value of an article. */
export const KEY_NAMES = {
  address: "slug|permalink|url|path",
  modified: "lastmod|updated\\w*|modified\\w*|last_modified_at",
  title: "title|headline",
  published: "date|pub\\w*(?:date|at|on|time)|date_?published|published",
};
/** The keys behind each element. */
const KEYS: Partial<Record<string, string>> = {
  loc: KEY_NAMES.address,
  lastmod: KEY_NAMES.modified,
  "news:title": KEY_NAMES.title,
  "news:publication_date": KEY_NAMES.published,
  "news:language": "lang|language|locale",
};

/** Every article gives these itself, so their absence is a fault of its file. */
const OWN_ELEMENTS = ["news:title", "news:publication_date"];
/** Front matter ends at its second `---` or `+++`. Without those, it ends with its JSON object or at a blank line. */
const HEADER_END = { fenced: /^(?:---|\+\+\+)\s*$/, unfenced: /^(?:\}|$)/ };
/** Before a key: JSON's quote, the colon of reStructuredText and AsciiDoc, or Org's `#+`. */
const KEY_START = String.raw`^(?: {0,4}"|:|#\+)?`;
/** After a key: a colon or an equals sign, and the value without its quotes or a comma. */
const VALUE = String.raw`"?\s*[:=]\s*["']?([^]*?)["']?,?$`;
const TRAILING_COMMENT = /\s#\s[^"']{0,200}$/;

const namesIn = (path: string): string[] => path.toLowerCase().split(/[/.]/).filter(Boolean);

/** Both `2026-03-10-ferry.en.md` and `ferry/index.md` give `ferry`. */
const slugOfFile = (path: string): string =>
  (/(?<![^/.])([^/.]+)(?:\/_?index)?(?:\.[a-z-]{2,5})?\.\w+$/i.exec(path)?.[1] ?? "")
    .toLowerCase()
    .replace(/^\d{4}-\d\d-\d\d[-_]/, "");

/** Both `Night Ferry` and `night_ferry` give `night-ferry`, as they do in a site's URLs. */
const slugify = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");

const decodedPathOf = (url: string): string => percentDecoded(urlPathOf(url) ?? "").replace(/\?.*/, "");

const slugOfUrl = (url: string): string => slugOfFile(decodedPathOf(url).replace(/(?:\.html?|\/)?$/, ".html"));

/** The lines of the front matter; of a data file or of Pelican's header, the first ones. None for a plain page. */
function headerOf(path: string, checkout: Checkout): CodeLine[] {
  const lines = checkout
    .readOnce(path)
    .replace(/^\uFEFF/, "")
    .split(/\r?\n/, 200);
  const isFenced = /^(?:---|\+\+\+)/.test(lines[0] ?? "");
  const end = lines.findIndex((line, index) => index > 0 && HEADER_END[isFenced ? "fenced" : "unfenced"].test(line));
  const header = lines.slice(0, end < 0 ? undefined : end).map((code, index) => ({ line: index + 1, offset: 0, code }));
  return isFenced || OWN_ELEMENTS.some((element) => linesWithKey(header, element).length) ? header : [];
}

function linesWithKey(header: CodeLine[], element: string): (CodeLine & { value: string })[] {
  const keys = KEYS[element];
  if (!keys) return [];
  const pattern = new RegExp(`${KEY_START}(?:${keys})${VALUE}`, "i");
  return header.flatMap((place) => {
    const value = pattern.exec(place.code.replace(TRAILING_COMMENT, "").trimEnd())?.[1];
    return value === undefined ? [] : { ...place, value };
  });
}

const slugsIn = (header: CodeLine[]): string[] =>
  linesWithKey(header, "loc").flatMap(({ value }) => slugify(slugOfUrl(value)) || []);

const hasTitle = (header: CodeLine[], title: string | undefined): boolean =>
  linesWithKey(header, "news:title").some(({ value }) => value !== "" && value === title);

/** A slug in the front matter goes before the file's name. */
function hasOtherSlug(header: CodeLine[], slug: string): boolean {
  const slugs = header.some(({ code }) => /^slug\b/i.test(code)) ? slugsIn(header) : [];
  return slugs.length > 0 && !slugs.includes(slug);
}

/** Several files may have one slug. The headline decides between them, and then the rest of the URL. A tie gives none. */
function pickBestFile(paths: string[], { url, title }: Article, checkout: Checkout): string | undefined {
  const names = namesIn(decodedPathOf(url));
  const scoreOf = (path: string): number =>
    10 * Number(hasTitle(headerOf(path, checkout), title)) +
    namesIn(path).filter((name) => names.includes(name)).length -
    Number(TRANSLATION.test(path)) / 2;
  const [best, second] = paths.map((path) => ({ path, score: scoreOf(path) })).sort((a, b) => b.score - a.score);
  return best && (!second || best.score > second.score) ? best.path : undefined;
}

/** Returns a function that finds an article's file: by the slug in its name, else by the slug or title in its front matter. */
export function indexContent(checkout: Checkout): (article: Article) => string | undefined {
  const paths = checkout.matching(CONTENT);
  const byName = groupBy(paths, (path) => slugify(slugOfFile(path)));
  // This reads every content file, so it waits until a file's name is not enough.
  let byHeader: Map<string, { path: string }[]> | undefined;
  const keysOf = (path: string): { key: string; path: string }[] => {
    const header = headerOf(path, checkout);
    const titles = linesWithKey(header, "news:title").flatMap(({ value }) => (value ? `title ${value}` : []));
    return [...slugsIn(header).map((slug) => `slug ${slug}`), ...titles].map((key) => ({ key, path }));
  };
  return (article) => {
    const slug = slugify(slugOfUrl(article.url));
    const named = (byName.get(slug) ?? []).filter((path) => {
      const header = headerOf(path, checkout);
      return header.length > 0 && !hasOtherSlug(header, slug);
    });
    if (named.length) return pickBestFile(named, article, checkout);
    byHeader ??= groupBy(paths.flatMap(keysOf), ({ key }) => key);
    const stating = [`slug ${slug}`, `title ${article.title ?? ""}`].flatMap((key) => byHeader?.get(key) ?? []);
    return pickBestFile([...new Set(stating.map(({ path }) => path))], article, checkout);
  };
}

/** The line of a key that has no value. If a required key is absent, the first line of the file. */
function lineForMissing(header: CodeLine[], element: string, title = ""): CodeLine | undefined {
  // A file with a different headline belongs to another article.
  const [own, listed] = [slugify(linesWithKey(header, "news:title")[0]?.value ?? ""), slugify(title)];
  if (!own.includes(listed) && !listed.includes(own)) return undefined;
  const keyed = linesWithKey(header, element);
  if (!keyed.length) return OWN_ELEMENTS.includes(element) ? header[0] : undefined;
  const goesOnBelow = ({ line }: CodeLine): boolean => /^\s/.test(header[line]?.code ?? "");
  return keyed.find((each) => !each.value && !goesOnBelow(each));
}

/** A quote is escaped by a backslash, or in YAML by doubling it. */
const unescaped = (code: string): string => code.replace(/\\(?=["'])|'(?=')/g, "");

/** What follows a line's key, whichever that is, without its quotes. */
const valueOnLine = (code: string): string | undefined =>
  /^(?:[^:=]*[:=])?\s*(.*)/
    .exec(code)?.[1]
    ?.replace(/(?<!["',\s])["',\s]+$/, "")
    .replace(/^["']/, "");

/** The line that gives a part of the URL or, where the file's name has odd characters, the top of the file. */
function lineForUrl(header: CodeLine[], url: string, path: string): CodeLine | undefined {
  const part = linesWithKey(header, "loc").find(
    ({ value }) => value && percentDecoded(url).includes(value.replace(/^\/|\/$/g, "")),
  );
  return part ?? (/[^\w.-]/.test(slugOfFile(path)) ? header[0] : undefined);
}

/** A generator rewrites a date, and makes 1970 or year 1 of one that it cannot read. */
function lineForDate(header: CodeLine[], element: string, date: string): CodeLine | undefined {
  const [keyed, second] = linesWithKey(header, element);
  if (!keyed) return /^(?:0001|1970|Invalid)/.test(date) ? header[0] : undefined;
  const written = Date.parse(keyed.value);
  const isFromHere = Number.isNaN(written) || Math.abs(written - Date.parse(date)) < 2 * DAY;
  return !second && isFromHere ? keyed : undefined;
}

/** The line to change for this value of an element. None if the file is correct, so that the generator is at fault. */
export function lineInContent(
  path: string,
  title: string | undefined,
  element: string,
  value: string,
  checkout: Checkout,
): CodeLine | undefined {
  const header = headerOf(path, checkout);
  if (!value) return lineForMissing(header, element, title);
  const verbatim =
    (KEYS[element] ? linesWithKey(header, element) : header).find(({ code }) => unescaped(code).includes(value)) ??
    // The value may be under a key of the site's own, or folded onto the next line.
    header.find(({ code }) => valueOnLine(code) === value);
  if (verbatim) return verbatim;
  if (element === "loc") return lineForUrl(header, value, path);
  return element === "news:publication_date" || element === "lastmod" ? lineForDate(header, element, value) : undefined;
}
