// Finds the generators of a checkout by what they write.
import { posix } from "node:path";
import type { Generator } from "../model/generator.js";
import { isNamedNewsSitemap } from "../shared/paths.js";
import { contentOf } from "../sitemap/sniff.js";
import { isTemplate } from "../sitemap/templates.js";
import { Checkout } from "./checkout.js";
import { describeGenerator } from "./describe.js";
import { NEWS_WORDS, writingStyleOf } from "./writes.js";

/** Docs, data, style sheets, backups and media. */
const NON_CODE_ENDINGS =
  "md mdx markdown txt rst adoc json jsonl lock yml yaml toml csv tsv log sql ipynb xsl xslt xsd css scss map snap po patch diff bak backup old orig svg png jpg jpeg webp gif pdf".split(
    " ",
  );
/** Code that does not run in production. */
const NOT_IN_PRODUCTION = [
  // A hidden file, other than a generator's configuration.
  /(?:^|\/)\.(?!eleventy|vitepress|well-known)[^/]*$/i,
  // A folder of tests, unless it leads to a route such as `fixtures/news.xml/route.ts`.
  /(?:^|\/)(?:__)?(?:tests?|specs?|e2e|mocks|fixtures|testdata)(?:__)?\/(?![^/]*\.xml[./])/i,
  // A name that marks a test, a derived file or a copy.
  /(?:^|\/)test_|[._-](?:test|spec|stories|min|d|bak|backup|old|copy)[./]| copy|~$/i,
  /(?:^|\/)_?(?:backups?|old|deprecated)\//i,
];
/** Below the top, a folder called `docs` that has routes in it is an app of its own. */
const DOCUMENTATION = /^docs?\/|\/docs?\/(?!(?:src\/)?(?:app|pages|server|routes)\/)/;
/** An import by a relative path or an alias. The group is the file's name without its ending. */
const LOCAL_IMPORT = /(?:from |(?:require|import)\()["'][.@~$][^"']*?([\w-]+)(?:\.\w+)?["']/g;
/** The word, one of its statuses, or a feed's root: the route has no sitemap of its own. */
const REDIRECT_OR_FEED = /redirect|\b30[1278]\b|<rss/i;
const KINDS_IN_ORDER: Generator["kind"][] = ["route", "template", "script", "module"];
const MOST_ROUTES = 200;

export function mayGenerate(path: string): boolean {
  const ending = posix.extname(path).slice(1).toLowerCase();
  if (NON_CODE_ENDINGS.includes(ending) || NOT_IN_PRODUCTION.some((pattern) => pattern.test(path))) return false;
  // A site has any number of pages, and GitHub Pages builds one from docs/.
  if (/^html?$/.test(ending)) return /sitemap|(?:templates|layouts|partials|includes|views)\//i.test(path);
  return !DOCUMENTATION.test(path) || /\.xml\b/.test(path);
}

function writesNews(path: string, checkout: Checkout): boolean {
  // Every news sitemap in the checkout comes by here, and must not stay in memory a second time.
  const text = checkout.readOnce(path);
  return (!/\.xml$/i.test(path) || isTemplate(contentOf(Buffer.from(text)))) && writingStyleOf(text) !== undefined;
}

/** Both `lib/news.ts` and `lib/news/index.ts` give `news`. */
const importNameOf = (path: string): string => /([^/.]+)(?:\/index)?\.[^/]*$/.exec(path)?.[1] ?? path;

/** Those of the modules that a file imports. */
export function importedBy(path: string, modules: Generator[], checkout: Checkout): Generator[] {
  const names = Array.from(checkout.read(path).matchAll(LOCAL_IMPORT), ([, name]) => name);
  return modules.filter((module) => names.includes(importNameOf(module.path)));
}

export const importersOf = (modules: Generator[], checkout: Checkout): string[] =>
  checkout
    .grep(
      modules.map(({ path }) => `/${importNameOf(path)}`),
      mayGenerate,
      NON_CODE_ENDINGS,
    )
    .filter((path) => importedBy(path, modules, checkout).length);

function routesAmong(paths: string[], writers: Generator[], checkout: Checkout): Generator[] {
  return paths
    .filter((path) => /\.[cm]?[jt]sx?$/.test(path) && mayGenerate(path) && !/rss|atom|feed\b/i.test(path))
    .filter((path) => !writers.some((writer) => writer.path === path))
    .slice(0, MOST_ROUTES)
    .map((path) => describeGenerator(path, checkout))
    .filter(({ kind }) => kind === "route");
}

/** A route may leave the tags to a module or to another server. Then its name tells, or else what it imports. */
function routesBehind(writers: Generator[], checkout: Checkout): Generator[] {
  const named = routesAmong(
    checkout.sources.filter((path) => /news/i.test(path) && /sitemap/i.test(path)),
    writers,
    checkout,
  ).filter(({ urlPath = "", path }) => isNamedNewsSitemap(urlPath) && !REDIRECT_OR_FEED.test(checkout.read(path)));
  const modules = writers.filter(({ kind }) => kind === "module");
  if (named.length || !modules.length || writers.some(({ kind }) => kind === "route")) return named;
  return routesAmong(
    importersOf(modules, checkout).filter((path) => /xml/i.test(path + checkout.read(path))),
    writers,
    checkout,
  );
}

export interface Sources {
  checkout: Checkout;
  /** Routes first. */
  generators: Generator[];
}

const likeliestFirst = (a: Generator, b: Generator): number =>
  KINDS_IN_ORDER.indexOf(a.kind) - KINDS_IN_ORDER.indexOf(b.kind) ||
  Number(/news/i.test(b.path)) - Number(/news/i.test(a.path)) ||
  Number(b.mayPrerender) - Number(a.mayPrerender);

export function findSources(folder: string, workspace: string): Sources {
  const checkout = new Checkout(folder, workspace);
  const writers = checkout
    .grep(NEWS_WORDS, mayGenerate, NON_CODE_ENDINGS)
    .filter((path) => writesNews(path, checkout))
    .map((path) => describeGenerator(path, checkout));
  return { checkout, generators: [...writers, ...routesBehind(writers, checkout)].sort(likeliestFirst) };
}
