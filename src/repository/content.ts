// Finds an article's own file, and the line of its front matter that holds a value.
import { groupBy, memoize } from "../shared/collections.js";
import { DAY } from "../shared/dates.js";
import { percentDecoded, urlPathOf } from "../shared/paths.js";
import type { Checkout } from "./checkout.js";
import { type Field, fieldsOf, headerOf } from "./front-matter.js";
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
export const keyPattern = (names: string): RegExp => new RegExp(`^(?:${names})$`, "i");
/** The keys behind each element. */
const KEYS: Partial<Record<string, RegExp>> = {
  loc: keyPattern(KEY_NAMES.address),
  lastmod: keyPattern(KEY_NAMES.modified),
  "news:title": keyPattern(KEY_NAMES.title),
  "news:publication_date": keyPattern(KEY_NAMES.published),
  "news:language": keyPattern("lang|language|locale"),
};
/** Every article gives these itself, so their absence is a fault of its file. */
const OWN_ELEMENTS = ["news:title", "news:publication_date"];

const namesIn = (path: string): string[] => path.toLowerCase().split(/[/.]/).filter(Boolean);

/** Both `2026-03-10-ferry.en.md` and `ferry/index.md` give `ferry`. */
const slugOfFile = (path: string): string =>
  (/(?<![^/.])([^/.]+)(?:\/_?index)?(?:\.[a-z-]{2,5})?\.\w+$/i.exec(path)?.[1] ?? "")
    .toLowerCase()
    .replace(/^\d{4}-\d\d?-\d\d?[-_]/, "");

/** Both `Night Ferry` and `night_ferry` give `night-ferry`, as they do in a site's URLs. */
const slugify = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");

const decodedPathOf = (url: string): string => percentDecoded(urlPathOf(url) ?? "").replace(/\?.*/, "");

const slugOfUrl = (url: string): string => slugOfFile(decodedPathOf(url).replace(/(?:\.html?|\/)?$/, ".html"));

const fieldsFor = (element: string, fields: Field[]): Field[] => fields.filter(({ key }) => KEYS[element]?.test(key));

const slugsIn = (fields: Field[]): string[] =>
  fieldsFor("loc", fields).flatMap(({ value }) => slugify(slugOfUrl(value)) || []);

const hasTitle = (fields: Field[], title: string | undefined): boolean =>
  fieldsFor("news:title", fields).some(({ value }) => value !== "" && value === title);

/** A slug in the front matter goes before the file's name. */
const hasOtherSlug = (fields: Field[], slug: string): boolean =>
  fields.some(({ key, value }) => /^slug$/i.test(key) && value) && !slugsIn(fields).includes(slug);

/** Returns a function that finds an article's file: by the slug in its name, else by the slug or title in its front matter. */
export function indexContent(checkout: Checkout): (article: Article) => string | undefined {
  const paths = checkout.matching(CONTENT);
  const byName = groupBy(paths, (path) => slugify(slugOfFile(path)));
  const fieldsIn = memoize((path: string) => fieldsOf(headerOf(path, checkout.readOnce(path))));
  const wordsIn = memoize((path: string) => slugify(headerOf(path, checkout.readOnce(path)).text));

  function findFiles({ url, title = "" }: Article): string[] {
    const slug = slugify(slugOfUrl(url));
    const named = (byName.get(slug) ?? []).filter(
      (path) => fieldsIn(path).length && !hasOtherSlug(fieldsIn(path), slug),
    );
    if (named.length) return named;
    // This reads every content file, and parses only those that have the words.
    const words = [slug, slugify(title)].filter(Boolean);
    return paths
      .filter((path) => words.some((each) => wordsIn(path).includes(each)))
      .filter((path) => slugsIn(fieldsIn(path)).includes(slug) || hasTitle(fieldsIn(path), title));
  }

  // Several files may have one slug. The headline decides between them, and then the rest of the URL. A tie gives none.
  return (article) => {
    const names = namesIn(decodedPathOf(article.url));
    const scoreOf = (path: string): number =>
      10 * Number(hasTitle(fieldsIn(path), article.title)) +
      namesIn(path).filter((name) => names.includes(name)).length -
      Number(TRANSLATION.test(path)) / 2;
    const [best, second] = findFiles(article).sort((a, b) => scoreOf(b) - scoreOf(a));
    return best && (!second || scoreOf(best) > scoreOf(second)) ? best : undefined;
  };
}

/** The line of a key that has no value. If a required key is absent, the first line of the file. */
function lineForMissing(fields: Field[], element: string, title = ""): number | undefined {
  // A file with a different headline belongs to another article.
  const [own, listed] = [slugify(fieldsFor("news:title", fields)[0]?.value ?? ""), slugify(title)];
  if (!own.includes(listed) && !listed.includes(own)) return undefined;
  const keyed = fieldsFor(element, fields);
  return !keyed.length && OWN_ELEMENTS.includes(element) ? 1 : keyed.find(({ value }) => !value)?.line;
}

/** The line that gives a part of the URL or, where the file's name has odd characters, the top of the file. */
function lineForUrl(fields: Field[], url: string, path: string): number | undefined {
  const part = fieldsFor("loc", fields).find(
    ({ value }) => value && percentDecoded(url).includes(value.replace(/^\/|\/$/g, "")),
  );
  return part?.line ?? (/[^\w.-]/.test(slugOfFile(path)) ? 1 : undefined);
}

/** A generator rewrites a date, and makes 1970 or year 1 of one that it cannot read. */
function lineForDate(fields: Field[], element: string, date: string): number | undefined {
  const [keyed, second] = fieldsFor(element, fields);
  if (!keyed) return /^(?:0001|1970|Invalid)/.test(date) ? 1 : undefined;
  const written = Date.parse(keyed.value);
  const isFromHere = Number.isNaN(written) || Math.abs(written - Date.parse(date)) < 2 * DAY;
  return !second && isFromHere ? keyed.line : undefined;
}

function lineForValue(fields: Field[], element: string, value: string, path: string): number | undefined {
  const verbatim =
    (KEYS[element] ? fieldsFor(element, fields) : fields).find((field) => field.value.includes(value)) ??
    // The value may be under a key of the site's own.
    fields.find((field) => field.value === value);
  if (verbatim) return verbatim.line;
  if (element === "loc") return lineForUrl(fields, value, path);
  return element === "news:publication_date" || element === "lastmod" ? lineForDate(fields, element, value) : undefined;
}

/** The line to change for this value of an element. None if the file is correct, so that the generator is at fault. */
export function lineInContent(
  path: string,
  title: string | undefined,
  element: string,
  value: string,
  checkout: Checkout,
): CodeLine | undefined {
  const header = headerOf(path, checkout.readOnce(path));
  const fields = fieldsOf(header);
  const line = value ? lineForValue(fields, element, value, path) : lineForMissing(fields, element, title);
  return line ? { line, code: header.text.split("\n")[line - 1] ?? "" } : undefined;
}
