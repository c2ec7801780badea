// Leads from a fault in the output to the line that a person must edit.
import { dirname, posix, resolve } from "node:path";
import { causeOf, type Fault } from "../model/fault.js";
import type { Generator } from "../model/generator.js";
import type { SelectedBy, SourceFile, WrittenAt } from "../model/report.js";
import { articlesOf, checkedFilesOf, type Site, type SiteFile } from "../model/site.js";
import { entryAt } from "../model/sitemap.js";
import { groupBy, memoize } from "../shared/collections.js";
import { fileNameOf } from "../shared/paths.js";
import { escapeRegExp, shorten } from "../shared/text.js";
import { valueAt } from "../sitemap/locs.js";
import { pathBelow } from "../io/paths.js";
import { type Checkout, checkoutFolderOf } from "./checkout.js";
import { chooseGenerator } from "./choose.js";
import { type Article, indexContent, lineInContent } from "./content.js";
import { importedBy, mayGenerate, type Sources } from "./find.js";
import { withImports } from "./imports.js";
import { lineHolding, lineWriting } from "./lines.js";
import type { Repository } from "./repository.js";
import { isServedBy } from "./routes.js";
import type { CodeLine } from "./writes.js";

/** More faults than this are not an editor's mistakes, and finding their files would be slow. */
const MOST_ARTICLES = 200;
/** How many faults of one cause are traced in a robots.txt or an index. */
const MOST_LIST_FAULTS = 10;

/** A fault of a namespace names its declaration, or the family of its elements. Either group is the prefix. */
const NAMESPACE = /^(?:xmlns:(.*)|(news|image|video)$|core$)/;
const TEXT_ELEMENT = String.raw`(?:\w+:)?(?:loc|title|name|keywords|caption)`;
/** The element with free text that is still open at the end of a piece of XML. */
const OPEN_ELEMENT = new RegExp(`<(${TEXT_ELEMENT})>(?:(?!</|<${TEXT_ELEMENT}>)[^])*$`);

type BlamedOn = WrittenAt["kind"] | "query" | undefined;
type ChangedFiles = (() => Promise<string[]>) | undefined;

interface Pointer {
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

function lookupsIn(checkout: Checkout): Lookups {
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
function pointersInSitemap(
  faults: Fault[],
  file: SiteFile,
  generator: string | undefined,
  blame: BlamedOn,
  { checkout, findContent }: Lookups,
): (Pointer | undefined)[] {
  if (!blame || blame === "query") return [];
  const articles = articlesOf(file);
  const entries = faults.map(({ at }) => at && entryAt(articles, at.offset));
  // A fault that most articles have is the generator's.
  const isFew =
    blame === "content" &&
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
    String.raw`^(?!.*(?<!dis)allow).*(?:disallow:? *|["'\`])${escapeRegExp(value)}(?:["'\`]|\\n|\s*(?:#|$))`,
    "i",
  );
}

const patternForIndexValue = (element: string, value: string): RegExp =>
  element === "lastmod" ? /<lastmod>/ : new RegExp(`\\b${escapeRegExp(fileNameOf(value) || "<loc>")}`);

/** A line of robots.txt or of an index comes from the one source that has its value in it. */
function pointerToList(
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

function sourceFileOf(path: string, checkout: Checkout, workspace: string): SourceFile {
  const absolute = resolve(checkout.folder, path);
  return {
    source: posix.normalize(checkout.prefix + path),
    path: pathBelow(checkoutFolderOf(dirname(absolute), workspace), absolute),
  };
}

/** A route that fails is at fault itself, and not the list that names it. */
function pointerToRoute(file: SiteFile, site: Site, { checkout, generators }: Sources): Pointer | undefined {
  const [route, second] = generators.filter((each) => each.kind === "route" && isServedBy(each, file, site));
  if (!route || second || file.origin === undefined) return undefined;
  const text = checkout.read(route.path);
  const place = lineHolding(text, /\bGET\b/) ?? { line: 1, offset: 0, code: text.split("\n", 1).join() };
  return { path: route.path, place, kind: "generator" };
}

const writtenAt = ({ path, place, kind }: Pointer, checkout: Checkout, workspace: string): WrittenAt => ({
  ...sourceFileOf(path, checkout, workspace),
  line: place.line,
  excerpt: shorten(place.code.trim(), 160),
  kind,
});

async function findSelectingCode(
  generator: Generator,
  { checkout, generators }: Sources,
  workspace: string,
  changedFiles: ChangedFiles,
): Promise<SelectedBy> {
  // A route often runs the query, and leaves only the tags to the generator.
  const routes = generators.filter(({ path }) => importedBy(path, [generator], checkout).length);
  const paths = [generator, ...routes].map(({ path }) => path);
  const others = changedFiles ? withImports(paths, checkout).slice(1) : [];
  const changed = new Set(others.length ? await changedFiles?.() : []);
  return {
    generator: sourceFileOf(generator.path, checkout, workspace),
    changed: others.filter((path) => changed.has(path)).map((path) => sourceFileOf(path, checkout, workspace)),
  };
}

/** For each fault whose `path`, `writtenAt` or `selectedBy` is known, a copy that has them. */
export async function trace(
  faults: readonly Fault[],
  sites: Site[],
  blameOf: (cause: [Fault, ...Fault[]]) => BlamedOn,
  repository: Repository,
  changedFiles: ChangedFiles,
): Promise<Map<Fault, Fault>> {
  const traced = new Map<Fault, Fault>();
  const lookups = memoize(lookupsIn);
  const { workspace } = repository;
  const files = new Map(sites.flatMap((site) => checkedFilesOf([site]).map((file) => [file.source, { file, site }])));
  for (const [source, own] of groupBy(faults, (fault) => fault.in.source)) {
    const checked = files.get(source);
    const sitemap = checked?.file.kind === "index" ? undefined : checked;
    const folder = /^https?:/.test(source) ? workspace : dirname(resolve(workspace, source));
    const sources = repository.sourcesAround(folder);
    const { checkout, generators } = sources;
    const path = pathBelow(checkout.folder, resolve(workspace, source));
    const home = checkout.packageOf(path);
    const near = generators.filter((each) => home === "" || each.home === checkout.prefix + home);
    const generator = sitemap && chooseGenerator(sitemap.file, sitemap.site, { ...sources, generators: near });
    const isTracked = checkout.isTracked && checkout.has(source);

    for (const cause of groupBy(own, causeOf).values()) {
      const blame = blameOf(cause);
      const selectedBy =
        generator && blame === "query"
          ? await findSelectingCode(generator, sources, workspace, changedFiles)
          : undefined;
      const pointers = sitemap
        ? pointersInSitemap(cause, sitemap.file, generator?.path, blame, lookups(checkout))
        : cause.slice(0, MOST_LIST_FAULTS).map((fault) => pointerToList(fault, home, lookups(checkout)));
      const places = new Map<CodeLine, WrittenAt>();
      cause.forEach((fault, index) => {
        const failed = files.get(fault.about);
        const pointer = (failed?.file.failure && pointerToRoute(failed.file, failed.site, sources)) ?? pointers[index];
        // Thousands of faults may share one line of a generator.
        const at = pointer && (places.get(pointer.place) ?? writtenAt(pointer, checkout, workspace));
        if (pointer && at) places.set(pointer.place, at);
        const added = { ...(isTracked && { path }), ...(at && { writtenAt: at }), ...(selectedBy && { selectedBy }) };
        if (Object.keys(added).length) traced.set(fault, { ...fault, ...added });
      });
    }
  }
  return traced;
}
