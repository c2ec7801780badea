// Finds the generators of a checkout by what they write.
import { posix } from "node:path";
import type { Generator } from "../model/generator.js";
import { folderOf, isNamedNewsSitemap, mentionsNews } from "../shared/paths.js";
import { contentOf } from "../sitemap/sniff.js";
import { isTemplate } from "../sitemap/templates.js";
import { Checkout, TEST_FOLDER } from "./checkout.js";
import { describeGenerator } from "./describe.js";
import { isFeed } from "./guess-url.js";
import { importedBy, importNameOf } from "./imports.js";
import { SENDS_XML } from "./stacks.js";
import { NEWS_WORDS, writingStyleOf } from "./writes.js";

/** Docs, data, style sheets, backups and media. */
const NON_CODE_ENDINGS =
  "md mdx markdown txt rst adoc json jsonl lock yml yaml toml csv tsv log sql ipynb xsl xslt xsd css scss map snap po patch diff bak backup old orig svg png jpg jpeg webp gif pdf".split(
    " ",
  );
const BACKUP_FOLDER = /(?:^|\/)_?(?:backups?|old|deprecated)\//i;
/** Code that does not run in production. */
const NOT_IN_PRODUCTION = [
  // A hidden file, other than a generator's configuration.
  /(?:^|\/)\.(?!eleventy|vitepress|well-known)[^/]*$/i,
  TEST_FOLDER,
  // A name that marks a test, a derived file or a copy.
  /(?:^|\/)test_|[._-](?:test|spec|stories|min|d|bak|backup|old|copy)[./]| copy|~$/i,
  BACKUP_FOLDER,
];
/** Below the top, a folder called `docs` that has routes in it is an app of its own. */
const DOCUMENTATION = /^docs?\/|\/docs?\/(?!(?:src\/)?(?:app|pages|server|routes)\/)/;
/** A route with this code in it only passes on another URL or a file, or is a feed. */
const HAS_NO_OWN_SITEMAP = /redirect|\b30[1278]\b|sendFile|<rss/i;
const SCRIPT_NAMED_FOR_NEWS = /^(?=.*news)(?=.*sitemap).*\.[cm]?[jt]sx?$/i;
const KINDS_IN_ORDER: Generator["kind"][] = ["route", "server", "template", "script", "module"];

export function mayBeGenerator(path: string): boolean {
  const ending = posix.extname(path).slice(1).toLowerCase();
  if (NON_CODE_ENDINGS.includes(ending) || NOT_IN_PRODUCTION.some((pattern) => pattern.test(path))) return false;
  // A site has any number of pages, and GitHub Pages builds one from docs/.
  if (/^html?$/.test(ending)) return /sitemap|(?:templates|layouts|partials|includes|views)\//i.test(path);
  return !DOCUMENTATION.test(path) || /\.xml\b/.test(path);
}

/** A page that shows code to its reader, or minified code. Neither has the name of an endpoint. */
function onlyLooksLikeGenerator(path: string, text: string): boolean {
  if (/\.\]?xml\b|\/route\.|\+server\.|pages\/api\//.test(path)) return false;
  const isPage = /\.(?:[jt]sx|astro|svelte|vue|html)$|(?:^|\/)(?:pages?[/.]|app\/routes\/)/.test(path);
  const showsCode = isPage && /<(?:pre|textarea|code\w*|\w*highlight\w*)[\s>]/i.test(text);
  // The sample may be code that sends XML. It stands between backticks, and the page's own code does not.
  if (showsCode && !SENDS_XML.test(text.replace(/\\./g, "").replace(/`[^`]*`/g, ""))) return true;
  // One such line may be a style sheet inside a server's code, so they must make up most of the file.
  const packed = text.split("\n").filter((line) => line.length > 1000 && line.split(/[;,}][\w$]/, 21).length > 20);
  return /\.[cm]?js$/.test(path) && packed.join("").length > text.length / 2;
}

function writesNews(path: string, checkout: Checkout): boolean {
  // Every news sitemap in the checkout comes by here, and must not stay in memory a second time.
  const text = checkout.readOnce(path);
  if (onlyLooksLikeGenerator(path, text)) return false;
  return (!/\.xml$/i.test(path) || isTemplate(contentOf(Buffer.from(text)))) && writingStyleOf(text) !== undefined;
}

/** The routes that write no news tag. Each imports a generator, or has the URL of a news sitemap. */
function findRoutesWithoutTags(writers: Generator[], importers: string[], checkout: Checkout): Generator[] {
  const named = checkout
    .matching(SCRIPT_NAMED_FOR_NEWS)
    .filter(
      (path) => mayBeGenerator(checkout.withoutPackageName(path)) && !onlyLooksLikeGenerator(path, checkout.read(path)),
    );
  const paths = new Set([...named, ...importers]);
  for (const { path } of writers) paths.delete(path);
  const routes = [...paths]
    .map((path) => describeGenerator(path, false, checkout))
    .filter(({ kind, path, urlPath = "" }) => {
      if (kind !== "route" || isFeed(urlPath)) return false;
      const [isXml, isNamed, text] = [urlPath.endsWith(".xml"), isNamedNewsSitemap(urlPath), checkout.read(path)];
      if (importers.includes(path)) return isXml || isNamed || /(?:text|application)\/xml/.test(text);
      return isXml && isNamed && !HAS_NO_OWN_SITEMAP.test(text);
    });
  // One module often writes all of a site's sitemaps. If a package has a route for news, its other routes serve the rest.
  const isForNews = ({ writesTags, urlPath = "" }: Generator): boolean => writesTags || mentionsNews(urlPath);
  const served = new Set(
    [...writers, ...routes].filter((each) => each.kind === "route" && isForNews(each)).map(({ home }) => home),
  );
  return routes.filter((route) => isForNews(route) || !served.has(route.home));
}

export interface Sources {
  checkout: Checkout;
  /** Routes first. */
  generators: Generator[];
  /** The files that import one of the generators. */
  importers: string[];
}

const routesFirst = (a: Generator, b: Generator): number =>
  KINDS_IN_ORDER.indexOf(a.kind) - KINDS_IN_ORDER.indexOf(b.kind) ||
  Number(/news/i.test(b.path)) - Number(/news/i.test(a.path)) ||
  Number(b.mayPrerender) - Number(a.mayPrerender);

/** A package in `old/` is no longer served if the news is now elsewhere. If it has a sitemap file too, that is in doubt. */
function withoutBackups(generators: Generator[], files: string[], checkout: Checkout): Generator[] {
  const isBackup = (path: string): boolean => {
    const home = checkout.packageOf(path);
    // `apps/old/` may be the name of a live site.
    return BACKUP_FOLDER.test(folderOf(home.slice(0, -1)) || home);
  };
  if ([...files, ...generators.map(({ path }) => path)].every(isBackup)) return generators;
  const withFiles = new Set(files.map((path) => checkout.packageOf(path)));
  return generators.filter(({ path }) => !isBackup(path) || withFiles.has(checkout.packageOf(path)));
}

export function findSources(folder: string, workspace: string): Sources {
  const checkout = new Checkout(folder, workspace);
  const withNewsWords = checkout.grep(NEWS_WORDS, mayBeGenerator, NON_CODE_ENDINGS);
  const writers = withNewsWords
    .filter((path) => writesNews(path, checkout))
    .map((path) => describeGenerator(path, true, checkout));
  const modules = writers.filter(({ kind }) => kind === "module");
  const names = modules.map(({ path }) => `/${importNameOf(path)}`);
  const mentioning = names.length ? checkout.grep(names, mayBeGenerator, NON_CODE_ENDINGS) : [];
  const importers = mentioning.filter((path) => importedBy(path, modules, checkout).length);
  const generators = [...writers, ...findRoutesWithoutTags(writers, importers, checkout)].sort(routesFirst);
  const files = withNewsWords.filter((path) => /\.xml$/i.test(path));
  return { checkout, generators: withoutBackups(generators, files, checkout), importers };
}
