// Finds an article's own file, and the line of its front matter that holds a value.
import { groupBy } from "../../shared/collections.js";
import { DAY } from "../../shared/dates.js";
import { percentDecoded, urlPathOf } from "../../shared/paths.js";
import type { Checkout } from "./checkout.js";
import type { Writing } from "./writes.js";

export interface Article {
  url: string;
  title: string | undefined;
}

const CONTENT = /\.(?:md|mdx|mdoc|markdown|html|njk|liquid|adoc|rst|org|json|ya?ml)$/i;
const TRANSLATION = /\.[a-z]{2}(?:-[a-z]+)?\.\w+$/i;
const KEYS: Partial<Record<string, string>> = {
  loc: "slug|permalink|url|path",
  lastmod: "lastmod|updated\\w*|modified\\w*|last_modified_at",
  "news:title": "title|headline",
  "news:publication_date": "date|pub\\w*(?:date|at|on|time)|date_?published|published",
  "news:language": "lang|language|locale",
};

const namesIn = (path: string): string[] => path.toLowerCase().split(/[/.]/).filter(Boolean);

/** Of `2026-03-10-ferry.en.md` and of `ferry/index.md` alike, it is `ferry`. */
const slugOfFile = (path: string): string =>
  (/([^/.]+)(?:\/_?index)?(?:\.[a-z-]{2,5})?\.\w+$/i.exec(path)?.[1] ?? "")
    .toLowerCase()
    .replace(/^\d{4}-\d\d-\d\d[-_]/, "");

/** Generators make `night-ferry` of `Night Ferry` and of `night_ferry`. */
const plain = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");

const pathOfArticle = ({ url }: Article): string => percentDecoded(urlPathOf(url) ?? "").replace(/\?.*/, "");

const slugOf = (article: Article): string => slugOfFile(pathOfArticle(article).replace(/(?:\.html?|\/)?$/, ".html"));

/** The lines of the front matter; of a data file or of Pelican's header, the first ones. None for a plain page. */
function headerOf(path: string, checkout: Checkout): Writing[] {
  const lines = checkout
    .read(path)
    .replace(/^\uFEFF/, "")
    .split(/\r?\n/, 200);
  const isFenced = /^(?:---|\+\+\+)/.test(lines[0] ?? "");
  const end = lines.findIndex(
    (line, index) => index > 0 && (isFenced ? /^(?:---|\+\+\+)\s*$/ : /^(?:\}|$)/).test(line),
  );
  const header = lines.slice(0, end < 0 ? undefined : end).map((code, index) => ({ line: index + 1, offset: 0, code }));
  return isFenced || ["news:title", "news:publication_date"].some((key) => linesWithKey(header, key).length)
    ? header
    : [];
}

function linesWithKey(header: Writing[], element: string): (Writing & { value: string })[] {
  const pattern = new RegExp(
    String.raw`^(?: {0,4}"|:|#\+)?(?:${KEYS[element] ?? "(?!)"})"?\s*[:=]\s*["']?(.*?)["']?,?\s*$`,
    "i",
  );
  return header.flatMap((writing) => {
    const value = pattern.exec(writing.code.replace(/\s#\s[^"']*$/, ""))?.[1];
    return value === undefined ? [] : { ...writing, value };
  });
}

/** Each article's file: by the slug in its name, else by the slug or the title in its front matter. */
export function contentFiles(articles: Article[], checkout: Checkout): (string | undefined)[] {
  const isContent = (path: string): boolean => CONTENT.test(path);
  const bySlug = groupBy(checkout.sources.filter(isContent), (path) => plain(slugOfFile(path)));
  const slugsIn = (path: string): string[] =>
    linesWithKey(headerOf(path, checkout), "loc").flatMap(({ value }) =>
      value ? plain(slugOf({ url: value, title: undefined })) : [],
    );
  // A slug in the front matter goes before the file's name.
  const isElsewhere = (path: string, slug: string): boolean =>
    headerOf(path, checkout).some(({ code }) => /^slug\b/i.test(code)) &&
    slugsIn(path).length > 0 &&
    !slugsIn(path).includes(slug);
  const byName = articles.map((article) =>
    (bySlug.get(plain(slugOf(article))) ?? []).filter(
      (path) => headerOf(path, checkout).length && !isElsewhere(path, plain(slugOf(article))),
    ),
  );
  const words = articles.flatMap((article, index) =>
    byName[index]?.length ? [] : [slugOf(article), article.title ?? ""],
  );
  const searched = words.filter((word) => word.length > 3 && word.length < 300 && !/[\0\r\n]/.test(word));
  const mentioning = searched.length ? checkout.grep(searched, isContent).slice(0, 500) : [];

  return articles.map((article, index) => {
    const hasTitle = (path: string): boolean =>
      linesWithKey(headerOf(path, checkout), "news:title").some(({ value }) => value !== "" && value === article.title);
    const hasSlug = (path: string): boolean => slugsIn(path).includes(plain(slugOf(article)));
    const named = byName[index] ?? [];
    const candidates = named.length ? named : mentioning.filter((path) => hasSlug(path) || hasTitle(path));
    // Translations and sections may share a slug, and then the rest of the URL tells.
    const names = namesIn(pathOfArticle(article));
    const fitOf = (path: string): number =>
      10 * Number(hasTitle(path)) +
      namesIn(path).filter((name) => names.includes(name)).length -
      Number(TRANSLATION.test(path)) / 2;
    const [best, second] = candidates.toSorted((a, b) => fitOf(b) - fitOf(a));
    return best !== undefined && (second === undefined || fitOf(best) > fitOf(second)) ? best : undefined;
  });
}

/** The line to change for this value of an element. None where the file is in order, and the generator spoils it. */
export function lineInContent(
  path: string,
  title: string | undefined,
  element: string,
  value: string,
  checkout: Checkout,
): Writing | undefined {
  const header = headerOf(path, checkout);
  const keyed = linesWithKey(header, element);
  const isOwnToGive = element === "news:title" || element === "news:publication_date";
  // A missing value is no proof that this is the article's file, and another headline speaks against it.
  const [own, listed] = [plain(linesWithKey(header, "news:title")[0]?.value ?? ""), plain(title ?? "")];
  if (!value && !own.includes(listed) && !listed.includes(own)) return undefined;
  if (!value)
    return keyed.length
      ? keyed.find((line) => !line.value && !/^\s/.test(header[line.line]?.code ?? ""))
      : isOwnToGive
        ? header[0]
        : undefined;
  const unescaped = (text: string): string => text.replace(/\\(?=["'])|'(?=')/g, "");
  const holding = [...keyed, ...(KEYS[element] ? [] : header)].find(({ code }) => unescaped(code).includes(value));
  // The value may be under a key of the site's own, or folded onto the next line.
  const whole = header.find(
    ({ code }) => /^(?:[^:=]*[:=])?\s*(.*)/.exec(code)?.[1]?.replace(/^["']|["',\s]+$/g, "") === value,
  );
  if (holding ?? whole) return holding ?? whole;
  if (element === "loc") {
    const part = keyed.find((line) => line.value && percentDecoded(value).includes(line.value.replace(/^\/|\/$/g, "")));
    return part ?? (/[^\w.-]/.test(slugOfFile(path)) ? header[0] : undefined);
  }
  // A generator rewrites a date, and makes 1970 or year 1 of one that it cannot read.
  const isDate = element === "news:publication_date" || element === "lastmod";
  if (isDate && !keyed.length) return /^(?:0001|1970|Invalid)/.test(value) ? header[0] : undefined;
  const written = Date.parse(keyed[0]?.value ?? "");
  const isFromHere = Number.isNaN(written) || Math.abs(written - Date.parse(value)) < 2 * DAY;
  return isDate && keyed.length === 1 && isFromHere ? keyed[0] : undefined;
}
