// Finds the files that a source imports. It reads no build settings, so it knows only the usual aliases and folders.
import { posix } from "node:path";
import type { Checkout } from "./checkout.js";

/** A generator that reaches more files than this is a whole application. */
const MOST_FILES = 500;

interface Language {
  files: RegExp;
  /** What a file imports, as paths without their alias. A relative one starts with a dot. */
  findNames: (code: string) => string[];
  /** Where any other path may start, below a folder that holds the importing file. */
  roots: string[];
  endings: string[];
}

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

/** The first that fits a file counts. */
const LANGUAGES: Language[] = [
  {
    files: /\.(?:[cm]?[jt]sx?|astro|svelte|vue)$/,
    findNames: (code) =>
      // Types change no output.
      firstGroups(code.replace(/^import type .*/gm, ""), /\b(?:from|import|require)[ (]*["']([^"'\n]+)["']/g)
        // A name with no slash is a package.
        .filter((name) => name.includes("/"))
        .map((name) => name.replace(/^[@~$#]+\/?|\.[cm]?jsx?$/g, "")),
    roots: ["", "src/", "app/"],
    endings: ["", ...["ts", "tsx", "js", "jsx", "mjs", "cjs", "mts"].flatMap((each) => [`.${each}`, `/index.${each}`])],
  },
  { files: /\.py$/, findNames: findPythonNames, roots: ["", "src/"], endings: [".py", "/__init__.py"] },
  {
    files: /\.php$/,
    findNames: (code) => [
      ...firstGroups(code, /\b(?:require|include)(?:_once)?\b[^"';\n]{0,80}["']\/?([^"'\n]+)["']/g),
      ...firstGroups(code, /\bApp\\([\w\\]+)/g).map((name) => name.replaceAll("\\", "/")),
    ],
    roots: ["", "app/", "src/"],
    endings: ["", ".php"],
  },
  {
    // Templates: Hugo, Liquid, Nunjucks, Jinja and Twig.
    files: /./,
    findNames: (code) =>
      firstGroups(
        code,
        /\b(?:partial(?:Cached)?|include(?:_relative)?|import|from|extends|render)[ (]+["']?([\w./-]+)/g,
      ),
    roots: ["", "partials/", "_partials/", "_includes/", "templates/"],
    endings: ["", ".html", ".liquid"],
  },
];

/** From the top of the file's package down to its own folder. */
function foldersAbove(path: string, checkout: Checkout): string[] {
  const home = checkout.packageOf(path);
  const folders = ["", ...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1))];
  return folders.filter((folder) => folder.startsWith(home));
}

function findDirectImports(path: string, checkout: Checkout): string[] {
  const language = LANGUAGES.find(({ files }) => files.test(path));
  if (!language) return [];
  const roots = foldersAbove(path, checkout).flatMap((folder) => language.roots.map((root) => folder + root));
  return [...new Set(language.findNames(checkout.read(path)))].slice(0, MOST_FILES).flatMap((name) => {
    const starts = name.startsWith(".") ? [posix.dirname(path)] : roots;
    const candidates = starts.flatMap((start) => language.endings.map((ending) => posix.join(start, name + ending)));
    return candidates.find((candidate) => checkout.files.has(candidate)) ?? [];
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
