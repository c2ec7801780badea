// What its package and its framework's conventions say about a source file.
import { posix } from "node:path";
import type { Generator } from "../model/generator.js";
import type { Checkout } from "./checkout.js";
import { buildCommand, commandIn, startCommand } from "./commands.js";
import { isFeed, pathNamedIn, pathRegisteredBeside, pathRegisteredIn, XML_NAME } from "./guess-url.js";
import { type Stack, STACKS } from "./stacks.js";
import { withoutComments } from "./writes.js";

const CONFIGURATION = /(?:^|\/)(?:astro|next)\.config\.[cm]?[jt]s$/;
const SAYS_ON_REQUEST = /force-dynamic|revalidate *= *0\b|prerender *= *false|getServerSideProps/;
/** A folder in round brackets only groups routes, and `index` stands for its folder. */
const NOT_IN_URL = /\/\([^/]*\)(?=\/)|\/index$/g;
/** As `sitemap.xml`, `sitemap-0.xml` and `sitemap_index.xml`. */
const ORDINARY_NAME = /^sitemap(?:[-_]?(?:\d+|index))?\./;

const withoutLineComments = (text: string): string => withoutComments(text).replace(/^[ \t]*\/\/.*/gm, "");

/** Many frameworks write a slash as a dot, put a real dot in brackets, and mark layouts with `_` or `+`. */
const guessUrl = (name: string): string =>
  name
    .replace(/\[([\w-]*\.(?:xml)?)\]/g, "$1")
    .replace(/\.(?!xml|php)/g, "/")
    .replace(/\/route$|(?<![^/])_[^/]*\/|[_+](?=\/)/g, "");

function urlFromFilePath({ file, isUrlCertain }: Stack, path: string): string | undefined {
  const found = file.exec(path)?.slice(1).find(Boolean);
  const url = isUrlCertain ? found : found && guessUrl(found);
  return url && `/${url}`.replace(NOT_IN_URL, "");
}

/** All the sitemaps that it is seen to write have an ordinary name. A library's configuration need name none. */
function writesOrdinarySitemap(path: string, urlPath: string | undefined, text: string): boolean {
  const own = /\.xml\b/.test(path) ? posix.basename(urlPath ?? path) : urlPath && posix.basename(urlPath);
  const names = own ? [own] : (text.match(XML_NAME) ?? []).filter((name) => !isFeed(name));
  const isConfiguration = /\.config\.|^next-sitemap|^config\/sitemap\.rb$|^gatsby-config/.test(path);
  return names.length ? names.every((name) => ORDINARY_NAME.test(name)) : isConfiguration;
}

/** Where the framework does not give the URL: the one that code registers, or else a guess from names. */
function guessKindAndUrl(
  path: string,
  stack: Stack | undefined,
  writesTags: boolean,
  checkout: Checkout,
): Pick<Generator, "kind" | "urlPath"> {
  const [kind, folder, text] = [stack?.kind ?? "module", checkout.packageOf(path), checkout.read(path)];
  const inText = pathRegisteredIn(text);
  // A server may also write a file, as a cache. But a folder of scripts does not run in production,
  // and a path with no ending may only start a job.
  const isServer = kind === "script" ? stack?.code && inText?.endsWith(".xml") : kind !== "template";
  const registered = (isServer && inText) || (kind === "server" && pathRegisteredBeside(folder, checkout));
  if (registered) return { kind: "route", urlPath: registered };
  const byPlace = stack && urlFromFilePath(stack, path.slice(folder.length));
  if (byPlace?.endsWith(".xml") || !writesTags) return { kind, urlPath: byPlace };
  return {
    kind,
    urlPath: pathNamedIn(text) ?? (kind === "route" ? pathRegisteredBeside(folder, checkout) : undefined) ?? byPlace,
  };
}

export function describeGenerator(path: string, writesTags: boolean, checkout: Checkout): Generator {
  const folder = checkout.packageOf(path);
  const inPackage = path.slice(folder.length);
  const text = checkout.read(path);
  const uses = checkout.manifestsOf(folder);
  const stack = STACKS.find(
    (each) => each.file.test(inPackage) && each.uses?.test(uses) !== false && each.code?.test(text) !== false,
  );
  const { kind, urlPath } = stack?.isUrlCertain
    ? { kind: stack.kind, urlPath: urlFromFilePath(stack, inPackage) }
    : guessKindAndUrl(path, stack, writesTags, checkout);

  const code = withoutLineComments(text);
  const configurations = checkout.matching(CONFIGURATION).filter((each) => each === folder + posix.basename(each));
  const settings = withoutLineComments(configurations.map(checkout.read).join("\n"));
  const isPrerendered = stack?.prerendered?.test(code + settings) === true;
  const isOnRequest =
    SAYS_ON_REQUEST.test(code) || (kind === "route" && !isPrerendered && /output: *["']server/.test(settings));
  const isFrameworkRoute = stack?.isUrlCertain ?? (stack?.kind === "route" && stack.usesNpm && !pathRegisteredIn(text));
  const hasBuild = kind === "template" || isFrameworkRoute === true;
  const home = checkout.prefix + folder;
  const runInPackage = (command: string | undefined): string | undefined => command && commandIn(home, command);
  return {
    source: checkout.prefix + path,
    path,
    home,
    kind,
    writesTags,
    stack: stack?.name,
    urlPath,
    isUrlCertain: stack?.isUrlCertain === true,
    start: runInPackage(stack && startCommand(stack, uses)),
    build: runInPackage(stack && buildCommand(stack, inPackage, uses)),
    needsServer: (kind === "route" || kind === "server") && !isPrerendered,
    mayPrerender: hasBuild && !isOnRequest,
    isOrdinary: writesOrdinarySitemap(inPackage, urlPath, text),
  };
}
