// What its package and its framework's conventions say about a source file.
import { posix } from "node:path";
import type { Generator } from "../model/generator.js";
import { isNamedNewsSitemap } from "../shared/paths.js";
import type { Checkout } from "./checkout.js";
import { scriptCommand, startCommand } from "./commands.js";
import { type Stack, STACKS } from "./stacks.js";

const MANIFESTS = ["package.json", "composer.json", "Gemfile", "requirements.txt", "pyproject.toml", "go.mod"];
/** Files whose mere presence marks the top of a package, and tells its framework. */
const MARKER_FILES = [
  "artisan",
  "manage.py",
  "_config.yml",
  "hugo.toml",
  "config.toml",
  "zola.toml",
  "pelicanconf.py",
  "firebase.json",
  "wrangler.toml",
  "wrangler.json",
  "wrangler.jsonc",
];
const CONFIGURATIONS = ["astro", "next"].flatMap((name) =>
  ["js", "mjs", "ts"].map((ending) => `${name}.config.${ending}`),
);
/** Where a URL is given to a generator whose own path does not tell. */
const ROUTE_TABLES = [
  "routes/web.php",
  "urls.py",
  "config/routes.rb",
  "app.py",
  "netlify.toml",
  "vercel.json",
  ".htaccess",
  "hugo.toml",
];
/** A path to an XML file, at the start of a string or a pattern, or after a key. */
const XML_PATH = /(?<=["'`^\s:])\/?[\w/-]{1,80}\.xml(?:\.gz)?\b(?!\.)/g;
/** A folder in round brackets only groups routes, and `index` stands for its folder. */
const NOT_IN_URL = /\/\([^/]*\)(?=\/)|\/index$/g;
/** As `sitemap.xml`, `sitemap-0.xml` and `sitemap_index.xml`. */
const ORDINARY_NAME = /^sitemap(?:[-_]?(?:\d+|index))?\./;

/** The folder of the package that a path is in: blank, or ending in a slash. */
export function packageOf(path: string, { files }: Checkout): string {
  const names = path.split("/").slice(0, -1);
  for (; names.length; names.pop()) {
    const folder = `${names.join("/")}/`;
    // Serverless functions and themes bring their own manifests to a site.
    const isPart = names.some((name) => ["functions", "supabase", "themes"].includes(name));
    if (!isPart && [...MANIFESTS, ...MARKER_FILES].some((name) => files.has(folder + name))) return folder;
  }
  return "";
}

/** The paths of news sitemaps that a text names. */
function sitemapPathsIn(text: string): string[] {
  // A route may be given as a pattern, with its dots escaped.
  const names = text.replace(/\\\./g, ".").match(XML_PATH) ?? [];
  return names.filter(isNamedNewsSitemap).map((name) => name.replace(/^\/?(?:(?:public|dist|static)\/)?/, "/"));
}

function conventionalPath({ file, url = (found) => found }: Stack, path: string): string | undefined {
  const found = file.exec(path)?.slice(1).find(Boolean);
  return found && `/${url(found)}`.replace(NOT_IN_URL, "");
}

/** All the sitemaps that it is seen to write have an ordinary name. A library's configuration need name none. */
function writesOrdinarySitemap(path: string, urlPath: string | undefined, text: string): boolean {
  const own = /\.xml\b/.test(path) ? posix.basename(urlPath ?? path) : urlPath && posix.basename(urlPath);
  const names = own ? [own] : (text.match(/[\w-]+\.xml\b/g) ?? []);
  const isConfiguration = /\.config\.|^next-sitemap|^config\/sitemap\.rb$|^gatsby-config/.test(path);
  return names.length ? names.every((name) => ORDINARY_NAME.test(name)) : isConfiguration;
}

export function describeGenerator(path: string, checkout: Checkout): Generator {
  const folder = packageOf(path, checkout);
  const inPackage = path.slice(folder.length);
  const readAll = (names: string[]): string => names.map((name) => checkout.read(folder + name)).join("\n");
  const text = checkout.read(path);
  const uses = [readAll(MANIFESTS), ...MARKER_FILES.filter((name) => checkout.files.has(folder + name))].join("\n");
  const stack = STACKS.find(
    (each) => each.file.test(inPackage) && each.uses?.test(uses) !== false && each.code?.test(text) !== false,
  );
  const kind = stack?.kind ?? "module";

  const permalink = /^permalink: *["']?\/?([\w./-]+)/m.exec(text)?.[1];
  const named = new Set(sitemapPathsIn(kind === "route" ? readAll(ROUTE_TABLES) + text : text));
  // React Router's table of routes goes before a file's name.
  const routeLine = readAll(["app/routes.ts"])
    .split("\n")
    .find((line) => line.includes(inPackage.replace("app/", "")));
  const urlPath =
    sitemapPathsIn(routeLine ?? "")[0] ??
    (stack && conventionalPath(stack, inPackage)) ??
    (permalink && `/${permalink}`) ??
    (named.size === 1 ? [...named][0] : undefined);
  const isWritten = kind !== "route" || stack?.prerendered?.test(text + readAll(CONFIGURATIONS)) === true;
  const build = stack?.build ?? (kind === "script" ? scriptCommand(inPackage, readAll(["package.json"])) : undefined);
  const home = checkout.prefix + folder;
  const inHome = (command: string | undefined): string | undefined =>
    command && (home ? `cd ${home.slice(0, -1)} && ${command}` : command);
  return {
    source: checkout.prefix + path,
    path,
    home,
    kind,
    stack: stack?.name,
    urlPath,
    start: inHome(stack && startCommand(stack, isWritten, uses, posix.join(checkout.folder, folder))),
    build: isWritten ? inHome(build) : undefined,
    mayPrerender: stack?.build !== undefined,
    needsServices: stack?.needsServices ?? false,
    isOrdinary: writesOrdinarySitemap(inPackage, urlPath, text),
  };
}
