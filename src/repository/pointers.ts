// Finds the line behind one fault: in a generator, in an article's own file, or in the source of a list.
import type { Fault, WrittenIn } from "../model/fault.js";
import type { WrittenAt } from "../model/report.js";
import { articlesOf, type SiteFile } from "../model/site.js";
import { entryAt } from "../model/sitemap.js";
import { fileNameOf } from "../shared/paths.js";
import { escapeRegExp } from "../shared/text.js";
import { valueAt } from "../sitemap/locs.js";
import type { Checkout } from "./checkout.js";
import { type Article, lineInContent } from "./content.js";
import { mayBeGenerator } from "./find.js";
import { lineHolding, lineWriting } from "./lines.js";
import type { CodeLine } from "./writes.js";

/** More faults than this are not an editor's mistakes, and finding their files would be slow. */
const MOST_ARTICLES = 200;
/** How many faults of one cause are traced in a robots.txt or an index. */
const MOST_LIST_FAULTS = 10;
/** No generator spells out a longer one, and a pattern has a limit on its size. */
const LONGEST_NAME = 200;
/** A fault of a namespace names its declaration, or the family of its elements. Either group is the prefix. */
const NAMESPACE = /^(?:xmlns:(.*)|(news|image|video)$|core$)/;
const WRITES_ROBOTS = /robots|^next-sitemap/i;
const TEXT_ELEMENT = String.raw`(?:\w+:)?(?:loc|title|name|keywords|caption)`;
/** The element with free text that is still open at the end of a piece of XML. */
const OPEN_ELEMENT = new RegExp(`<(${TEXT_ELEMENT})>(?:(?!</|<${TEXT_ELEMENT}>)[^])*$`);

export interface Pointer {
  path: string;
  place: CodeLine;
  kind: WrittenAt["kind"];
}

/** The element to look for. A fault of the syntax or of a whole file names none, so the text around it tells. */
function lineFor(code: string, { element, at, in: { content } }: Fault): CodeLine | undefined {
  if (element.length > LONGEST_NAME) return undefined;
  const text = content?.text ?? "";
  const offset = at?.offset ?? 0;
  const namespace = NAMESPACE.exec(element);
  if (namespace) {
    const name = namespace[1] ?? namespace[2];
    return (
      lineHolding(code, new RegExp(name ? `xmlns:${escapeRegExp(name)}\\b` : "xmlns=")) ??
      lineWriting(code, "urlset", false)
    );
  }
  if (element) return lineWriting(code, at?.name === "xhtml:link" ? at.name : element, at?.name !== element);
  const start = /^<(\?xml|!DOCTYPE|urlset)/.exec(text.slice(offset, offset + 10))?.[1];
  if (start === "urlset") return lineWriting(code, start, false);
  if (start) return lineHolding(code, new RegExp(`<${escapeRegExp(start)}\\s`));
  const open = OPEN_ELEMENT.exec(text.slice(Math.max(0, offset - 1000), offset))?.[1];
  return open ? lineWriting(code, open.replace(/^(?!image:|video:)\w+:/, "news:"), false) : undefined;
}

/** For the faults of one cause in one sitemap. */
export function pointersInSitemap(
  faults: Fault[],
  file: SiteFile,
  generator: string | undefined,
  writtenIn: WrittenIn,
  checkout: Checkout,
  findContent: (article: Article) => string | undefined,
): (Pointer | undefined)[] {
  if (!writtenIn || writtenIn === "query") return [];
  const articles = articlesOf(file);
  const entries = faults.map(({ at }) => at && entryAt(articles, at.offset));
  // A fault that most articles have is the generator's.
  const isFew =
    writtenIn === "content" &&
    faults.length <= MOST_ARTICLES &&
    (2 * faults.length <= articles.length || articles.length === 1);
  const wanted = entries.map((entry) => ({ url: entry?.label ?? "", title: entry?.title?.text }));
  const paths =
    entries.some(Boolean) && isFew && (generator ?? !checkout.has(file.source)) ? wanted.map(findContent) : [];
  const lines = new Map<string, CodeLine | undefined>();

  return faults.map((fault, index) => {
    const { element, at, article, isInTestArticle } = fault;
    const path = entries[index] && paths[index];
    const value = path && at?.name === element ? valueAt(file.content?.text ?? "", at.offset) : "";
    const place = path && lineInContent(path, wanted[index]?.title, element, value, checkout);
    if (path && place) return { path, place, kind: "content" };
    // A plain URL among the articles comes from another loop than theirs.
    if (!generator || (article !== undefined && !isInTestArticle && articles.length > 0 && !entries[index]))
      return undefined;
    const key = `${element} ${at?.name ?? at?.offset ?? ""}`;
    if (!lines.has(key)) lines.set(key, lineFor(checkout.read(generator), fault));
    const line = lines.get(key);
    return line && { path: generator, place: line, kind: "generator" };
  });
}

/** What the source of a line of robots.txt must hold: the pattern that it disallows, or the name of the file that it lists. */
function patternForRobotsLine(line: string): RegExp {
  const [, key = "", value = ""] = /^\s*([\w-]+)[\s:]*([^\s#]*)/.exec(line) ?? [];
  if (/^site/i.test(key)) return new RegExp(`\\b${escapeRegExp(fileNameOf(value))}`);
  // The whole value, in quotes or after "Disallow", on a line that allows nothing.
  return new RegExp(
    String.raw`^(?!.*(?<!dis)allow).*(?:disallow:? *(?! )|["'\`])${escapeRegExp(value)}(?:["'\`]|\\n|\s*(?:#|$))`,
    "i",
  );
}

/** A line of robots.txt or of an index comes from the one source that has its value in it. */
export function pointersInList(faults: [Fault, ...Fault[]], home: string, checkout: Checkout): (Pointer | undefined)[] {
  const { source, content } = faults[0].in;
  if (!content || checkout.has(source)) return [];
  const isRobots = source.includes("robots.txt");
  const paths = (isRobots ? checkout.matching(WRITES_ROBOTS) : checkout.grep(["<sitemapindex"], mayBeGenerator)).filter(
    (path) => (mayBeGenerator(path) || path.endsWith("robots.txt")) && checkout.packageOf(path) === home,
  );
  return faults.slice(0, MOST_LIST_FAULTS).map(({ at, element }) => {
    if (!at) return undefined;
    const inIndex = element === "lastmod" ? "<lastmod>" : fileNameOf(valueAt(content.text, at.offset)) || "<loc>";
    const pattern = isRobots
      ? patternForRobotsLine(content.text.slice(at.offset, at.offset + 2000))
      : new RegExp(`(?<!\\w)${escapeRegExp(inIndex)}`);
    const pointers = paths.flatMap((path): Pointer[] => {
      const place = lineHolding(checkout.read(path), pattern);
      return place ? [{ path, place, kind: "generator" }] : [];
    });
    return pointers.length === 1 ? pointers[0] : undefined;
  });
}

/** A template has no line that fails, since other code serves it. */
export function pointerToRoute(path: string, checkout: Checkout): Pointer | undefined {
  if (/\.(?:xml|html)$/.test(path)) return undefined;
  const text = checkout.read(path);
  const place = lineHolding(text, /\bGET\b/) ?? { line: 1, code: text.split("\n", 1).join() };
  return { path, place, kind: "generator" };
}
