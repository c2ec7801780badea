// Finds the files that a source imports. It reads no build settings, so it knows only the usual aliases and folders.
import { posix } from "node:path";
import type { Generator } from "../model/generator.js";
import type { Checkout } from "./checkout.js";

/** A generator that reaches more files than this is a whole application. */
const MOST_FILES = 500;

/** Where a path that is not relative may start, below a folder that holds the importing file. */
const ROOTS = ["", "src/", "app/", "partials/", "_partials/", "_includes/", "templates/"];
const SCRIPT_ENDINGS = ["ts", "tsx", "js", "jsx", "mjs", "cjs", "mts"].flatMap((each) => [
  `.${each}`,
  `/index.${each}`,
]);
const ENDINGS = ["", ...SCRIPT_ENDINGS, ".py", "/__init__.py", ".php", ".html", ".liquid"];
const SCRIPT_IMPORT = /\b(?:from|import|require)[ (]*["']([^"'\n]+)["']/g;
/** In PHP and in templates: Hugo, Liquid, Nunjucks, Jinja and Twig. */
const INCLUDE =
  /\b(?:partial(?:Cached)?|(?:include|require)(?:_relative|_once)?|import|from|extends|render)[ (]+(?:__DIR__ ?\. ?)?["']?\/?([\w./-]+)/g;

const firstGroups = (code: string, pattern: RegExp): string[] =>
  Array.from(code.matchAll(pattern), ([, name = ""]) => name);

/** `from .news import posts` may mean `./news` or `./news/posts`. */
function findPythonNames(code: string): string[] {
  const statements = code.matchAll(/^[ \t]*(?:from (\.{0,20})(\w[\w.]{0,200})? )?import (?:\(([\w\s,]*)|([\w., ]+))/gm);
  return [...statements].flatMap(([, dots = "", module = "", inBrackets, onLine]) => {
    const start = dots && `./${"../".repeat(dots.length - 1)}`;
    const members = firstGroups(inBrackets ?? onLine ?? "", /([\w.]+)(?: as \w+)?/g);
    const names = module ? [module, ...members.map((member) => `${module}.${member}`)] : members;
    return names.map((name) => start + name.replaceAll(".", "/"));
  });
}

/** Types change no output, and a name with no slash is a package. */
const findScriptImports = (code: string): string[] =>
  firstGroups(code.replace(/^import type .*/gm, ""), SCRIPT_IMPORT).filter((name) => name.includes("/"));

/** Both `lib/news.ts` and `lib/news/index.ts` give `news`. */
export const importNameOf = (path: string): string =>
  posix.basename(path.replace(/\.[cm]?[jt]sx?$/, "").replace(/(?<!\.)\/index$/, ""));

/** Those of the modules that a script imports by a relative path or an alias. Only names count, so any alias will do. */
export function importedBy(path: string, modules: Generator[], checkout: Checkout): Generator[] {
  const names = findScriptImports(checkout.read(path)).flatMap((name) =>
    /^[.@~$#]/.test(name) ? importNameOf(name) : [],
  );
  return modules.filter((module) => names.includes(importNameOf(module.path)));
}

/** What a file imports, as paths without their alias. A relative one starts with a dot. */
function findImportedNames(path: string, code: string): string[] {
  if (path.endsWith(".py")) return findPythonNames(code);
  const phpClasses = firstGroups(code, /\bApp\\([\w\\]+)/g).map((name) => name.replaceAll("\\", "/"));
  if (!/\.(?:[cm]?[jt]sx?|astro|svelte|vue)$/.test(path)) return [...firstGroups(code, INCLUDE), ...phpClasses];
  return findScriptImports(code).map((name) => name.replace(/^[@~$#]+\/?|\.[cm]?jsx?$/g, ""));
}

function findDirectImports(path: string, checkout: Checkout): string[] {
  const home = checkout.packageOf(path);
  const foldersAbove = ["", ...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1))];
  const roots = foldersAbove.flatMap((folder) => (folder.startsWith(home) ? ROOTS.map((root) => folder + root) : []));
  return [...new Set(findImportedNames(path, checkout.read(path)))].slice(0, MOST_FILES).flatMap((name) => {
    const stems = (name.startsWith(".") ? [posix.dirname(path)] : roots).map((start) => posix.join(start, name));
    return (
      stems.flatMap((stem) => ENDINGS.map((ending) => stem + ending)).find((each) => checkout.files.has(each)) ?? []
    );
  });
}

/** These files and all that they import, directly or through other files. The nearest come first. */
export function withImports(paths: string[], checkout: Checkout): string[] {
  const found = new Set(paths);
  // A loop over a set also visits what is added on the way.
  for (const path of found) {
    if (found.size >= MOST_FILES) break;
    for (const imported of findDirectImports(path, checkout)) found.add(imported);
  }
  return [...found];
}
