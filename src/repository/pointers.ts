// Finds the line behind one fault: in a generator, in an article's own file, or in the source of a list.
import type { Generator } from "../model/generator.js";
import type { Fault, WrittenIn } from "../model/fault.js";
import type { WrittenAt } from "../model/report.js";
import { articlesOf, type Site, type SiteFile } from "../model/site.js";
import { entryAt } from "../model/sitemap.js";
import { groupBy, memoize } from "../shared/collections.js";
import { fileNameOf } from "../shared/paths.js";
import { escapeRegExp } from "../shared/text.js";
import { valueAt } from "../sitemap/locs.js";
import type { Checkout } from "./checkout.js";
import { type Article, indexContent, lineInContent } from "./content.js";
import { mayGenerate, type Sources } from "./find.js";
import { lineHolding, lineWriting } from "./lines.js";
import { isServedBy } from "./routes.js";
import type { CodeLine } from "./writes.js";

/** More faults than this are not an editor's mistakes, and finding their files would be slow. */
const MOST_ARTICLES = 200;
/** No generator spells out a longer one, and a pattern has a limit on its size. */
const LONGEST_NAME = 200;
/** A fault of a namespace names its declaration, or the family of its elements. Either group is the prefix. */
const NAMESPACE = /^(?:xmlns:(.*)|(news|image|video)$|core$)/;
const TEXT_ELEMENT = String.raw`(?:\w+:)?(?:loc|title|name|keywords|caption)`;
/** The element with free text that is still open at the end of a piece of XML. */
const OPEN_ELEMENT = new RegExp(`<(${TEXT_ELEMENT})>(?:(?!</|<${TEXT_ELEMENT}>)[^])*$`);

export interface Pointer {
  path: string;
  place: CodeLine;
  kind: WrittenAt["kind"];
}

/** Searches of a checkout that are made once, however many sitemaps have faults. */
interface Lookups {
  checkout: Checkout;
  findContent: (article: Article) => string | undefined;
  /** The files that may write a robots.txt or an index, by the folder of their package. */
  listSources: (list: "robots" | "index") => Map<string, string[]>;
}

export function lookupsIn(checkout: Checkout): Lookups {
  const content = memoize(indexContent);
  const listSources = memoize((list: "robots" | "index") => {
    const isSource = (path: string): boolean => mayGenerate(path) || path.endsWith("robots.txt");
    const paths =
      list === "robots"
        ? checkout.matching(/robots|^next-sitemap/i).filter(isSource)
        : checkout.grep(["<sitemapindex"], isSource);
    return groupBy(paths, (path) => checkout.packageOf(path));
  });
  return { checkout, findContent: (article) => content(checkout)(article), listSources };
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
  { checkout, findContent }: Lookups,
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
    const place = path
      ? lineInContent(
          path,
          wanted[index]?.title,
          element,
          at?.name === element ? valueAt(file.content?.text ?? "", at.offset) : "",
          checkout,
        )
      : undefined;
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

const patternForIndexValue = (element: string, value: string): RegExp =>
  element === "lastmod" ? /<lastmod>/ : new RegExp(`\\b${escapeRegExp(fileNameOf(value) || "<loc>")}`);

/** A line of robots.txt or of an index comes from the one source that has its value in it. */
export function pointerToList(
  { in: { source, content }, at, element }: Fault,
  home: string,
  { checkout, listSources }: Lookups,
): Pointer | undefined {
  if (!at || !content || checkout.has(source)) return undefined;
  const isRobots = source.includes("robots.txt");
  const paths = listSources(isRobots ? "robots" : "index").get(home) ?? [];
  const pattern = isRobots
    ? patternForRobotsLine(content.text.slice(at.offset, at.offset + 2000))
    : patternForIndexValue(element, valueAt(content.text, at.offset));
  const pointers = paths.flatMap((path): Pointer[] => {
    const place = lineHolding(checkout.read(path), pattern);
    return place ? [{ path, place, kind: "generator" }] : [];
  });
  return pointers.length === 1 ? pointers[0] : undefined;
}

/** The one route that should have served a file which failed. It is at fault itself, and not the list that names it. */
export function routeOfFailed(file: SiteFile, site: Site, { generators }: Sources): Generator | undefined {
  const routes = file.failure && file.origin ? generators.filter(({ kind }) => kind === "route") : [];
  const [route, second] = routes.filter((each) => isServedBy(each, file, site));
  return second ? undefined : route;
}

/** A template has no line that fails, since other code serves it. */
export function pointerToRoute(route: Generator, checkout: Checkout): Pointer | undefined {
  if (/\.(?:xml|html)$/.test(route.path)) return undefined;
  const text = checkout.read(route.path);
  const place = lineHolding(text, /\bGET\b/) ?? { line: 1, offset: 0, code: text.split("\n", 1).join() };
  return { path: route.path, place, kind: "generator" };
}
