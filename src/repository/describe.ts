// What its package and its framework's conventions say about a source file.
import { posix } from "node:path";
import type { Generator } from "../model/generator.js";
import { isNamedNewsSitemap, mentionsNews } from "../shared/paths.js";
import type { Checkout } from "./checkout.js";
import { buildCommand, commandIn, startCommand } from "./commands.js";
import { type Stack, STACKS } from "./stacks.js";
import { withoutComments } from "./writes.js";

const CONFIGURATIONS = ["astro", "next"].flatMap((name) => ["js", "mjs", "ts"].map((end) => `${name}.config.${end}`));
/** The files in which Laravel, Symfony, Django, Flask, Rails, Apache and Firebase are told which code answers a URL. */
const ROUTE_TABLE =
  /(?:^|\/)(?:routes\/web\.php|Controller\/\w*Sitemap\w*\.php|(?:urls|app|main|routes|views)\.py|config\/routes\.rb|\.htaccess|firebase\.json)$/;
const XML_PATH = String.raw`[\w/.-]{1,80}\.xml(?![\w.])`;
/** As `news-sitemap/` or `sitemaps/news`. With any other word, it may be an admin page or a job that writes the file. */
const PATH_WITHOUT_ENDING = String.raw`(?=[\w/-]{0,40}news)(?=[\w/-]{0,40}sitemap)(?:(?:api|google|news|sitemaps?|xml)[/_-]?){2,5}(?=["'\x60]|\$(?!\{))`;
/** Code that registers a sitemap's path. The group is the path. */
const REGISTRATION = new RegExp(
  `(?:${[
    // @app.route("/a.xml"), @GetMapping("/a.xml"), [HttpGet("a.xml")]
    String.raw`[@[][\w.]*(?:get|route|mapping)\((?:\w+ *= *)?`,
    // app.get("/a.xml", handler), HandleFunc, Django's path. With no handler, `get` is a request to another server.
    String.raw`\b(?:get|route|handle(?:func)?|(?:re_)?path|add_rewrite_rule)\((?=\s*[^\s,]{1,200}(?: [^\s,]{1,200})?,\s*[^\s{])\s*r?`,
    String.raw`\b(?:app|fastify|router)\.(?:map)?get\(\[?`,
    // Netlify's `config = { path: "/a.xml" }`.
    String.raw`^export const config\b[^{}\n]{0,20}\{[^{}]{0,200}?\bpath: *\[?(?=./)`,
    String.raw`^[ \t]*(?:get|RewriteRule) +|\bpathname *===? *|"source": *`,
  ].join("|")})["'\`]?(?:GET )?\\^?/?(${XML_PATH}|${PATH_WITHOUT_ENDING})`,
  "gim",
);
const XML_NAME = /(?<![\w-])[\w-]{1,200}\.xml\b/g;
const SAYS_ON_REQUEST = /force-dynamic|revalidate *= *0\b|prerender *= *false|getServerSideProps/;
/** A folder in round brackets only groups routes, and `index` stands for its folder. */
const NOT_IN_URL = /\/\([^/]*\)(?=\/)|\/index$/g;
/** As `sitemap.xml`, `sitemap-0.xml` and `sitemap_index.xml`. */
const ORDINARY_NAME = /^sitemap(?:[-_]?(?:\d+|index))?\./;

const withoutLineComments = (text: string): string => withoutComments(text).replace(/^[ \t]*\/\/.*/gm, "");

/** The paths that a text registers, other than those of feeds. Those with `news` come first, then those with `.xml`. */
function registeredPaths(text: string): string[] {
  // A path may be given as a pattern, with its dots escaped.
  const matches = withoutComments(text)
    .replace(/^[ \t]*(?:\/\/|#(?!\[)).*|\\(?=\.)/gm, "")
    .matchAll(REGISTRATION);
  const paths = Array.from(matches, ([, path = ""]) => `/${path}`).filter((path) => !isFeed(path));
  const rankOf = (path: string): number => 2 * Number(mentionsNews(path)) + Number(path.endsWith(".xml"));
  return paths.sort((a, b) => rankOf(b) - rankOf(a));
}

export const isFeed = (urlPath: string): boolean => /\b(?:rss|atom|feed)\b(?!.*(?:\/|sitemap))/i.test(urlPath);

/** The news sitemap that a route table of the package in `folder` registers. */
const pathInRouteTable = (folder: string, checkout: Checkout): string | undefined =>
  checkout
    .matching(ROUTE_TABLE)
    .filter((table) => checkout.packageOf(table) === folder)
    .flatMap((table) => registeredPaths(checkout.read(table)))
    .find(mentionsNews);

/** The path in a template's `permalink`, or the name of the one news sitemap that a script mentions. */
function pathNamedIn(text: string): string | undefined {
  const [name, second] = new Set(text.match(XML_NAME)?.filter(isNamedNewsSitemap));
  const path = /^permalink: *["']?\/?([\w./-]{1,200})/m.exec(text)?.[1] ?? (second ? undefined : name);
  return path && `/${path}`;
}

function conventionalPath({ file, url = (found) => found }: Stack, path: string): string | undefined {
  const found = file.exec(path)?.slice(1).find(Boolean);
  return found && `/${url(found)}`.replace(NOT_IN_URL, "");
}

/** All the sitemaps that it is seen to write have an ordinary name. A library's configuration need name none. */
function writesOrdinarySitemap(path: string, urlPath: string | undefined, text: string): boolean {
  const own = /\.xml\b/.test(path) ? posix.basename(urlPath ?? path) : urlPath && posix.basename(urlPath);
  const names = own ? [own] : (text.match(XML_NAME) ?? []).filter((name) => !isFeed(name));
  const isConfiguration = /\.config\.|^next-sitemap|^config\/sitemap\.rb$|^gatsby-config/.test(path);
  return names.length ? names.every((name) => ORDINARY_NAME.test(name)) : isConfiguration;
}

export function describeGenerator(path: string, writesTags: boolean, checkout: Checkout): Generator {
  const folder = checkout.packageOf(path);
  const inPackage = path.slice(folder.length);
  const text = checkout.read(path);
  const uses = checkout.manifestsOf(folder);
  const stack = STACKS.find(
    (each) => each.file.test(inPackage) && each.uses?.test(uses) !== false && each.code?.test(text) !== false,
  );
  const likelyKind = stack?.kind ?? "module";
  // A server may also write a file, as a cache. But what lies in a folder of scripts does not run in production.
  const mayRegister =
    ["server", "module"].includes(likelyKind) ||
    stack?.name === "Netlify" ||
    (likelyKind === "script" && stack?.code !== undefined);
  // In a file that writes files, a path with no ending may only start that job.
  const inText = (mayRegister ? registeredPaths(text) : []).find(
    (each) => likelyKind !== "script" || each.endsWith(".xml"),
  );
  const registered = inText ?? (likelyKind === "server" ? pathInRouteTable(folder, checkout) : undefined);
  const kind = registered ? "route" : likelyKind;
  // React Router's table of routes goes before a file's name.
  const routeLine = checkout
    .read(`${folder}app/routes.ts`)
    .split("\n")
    .find((line) => line.includes(inPackage.replace("app/", "")));
  const urlPath =
    registered ??
    registeredPaths(routeLine ?? "")[0] ??
    (stack && conventionalPath(stack, inPackage)) ??
    pathNamedIn(text);

  const code = withoutLineComments(text);
  const settings = withoutLineComments(CONFIGURATIONS.map((name) => checkout.read(folder + name)).join("\n"));
  const isPrerendered = stack?.prerendered?.test(code + settings) === true;
  const isOnRequest =
    SAYS_ON_REQUEST.test(code) || (kind === "route" && !isPrerendered && /output: *["']server/.test(settings));
  const hasBuild = likelyKind === "template" || (likelyKind === "route" && stack?.usesNpm === true);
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
    mayHavePrefix: registered !== undefined,
    start: runInPackage(stack && startCommand(stack, uses)),
    build: runInPackage(stack && buildCommand(stack, inPackage, uses)),
    isServed: (kind === "route" || kind === "server") && !isPrerendered,
    mayPrerender: hasBuild && !isOnRequest,
    isOrdinary: writesOrdinarySitemap(inPackage, urlPath, text),
  };
}
