// Changes the original's absolute path to the copy's, so that it does not lead a command back.
import { isUtf8 } from "node:buffer";
import { readdirSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { isInside, statOf, withSlashes } from "../io/paths.js";
import { escapeRegExp } from "../shared/text.js";
import { skipUnreadable } from "../io/entries.js";

/** Not the end of a longer path, or a URL's host. A path may follow `sqlite:///`, `${DIR:-` or a flag such as `-o`. */
const PATH_START = String.raw`(?:(?<![\p{L}\p{N}_.~@*%})\]-]|(?<!/)/)|(?<=:-|\s-[a-zA-Z]))`;
const PATH_END = String.raw`(?![\p{L}\p{N}_.~@+-])`;
/** How files write a path: as it is, in JSON, in PHP's JSON and in a URL. */
const SPELLINGS: ((path: string) => string)[] = [
  (path) => path,
  (path) => JSON.stringify(path).slice(1, -1),
  (path) => path.replaceAll("/", "\\/"),
  (path) => encodeURI(withSlashes(path)),
];

/** A name such as `/app` or `/src` may also be a URL's path or an import. */
const SHORT_NAME = /^\\?\/[^/]*$/;
/** How much of the text around a short name is read, to tell which it is. */
const REACH = 60;
/** A bare `root` or `home` is not among these: it often holds a URL's path, as in Hexo's settings. */
const DISK_KEY =
  /(?:dir|directory|folder|(?<!pro)file|dest|destination|[cp]wd|workspace|^cd|^out(?:put)?(?:_?path)?|(?:app|project|document|static|media)_?root)$|database|sqlite|^db/i;
const URL_KEY = /(?:url|uri|href|src|link|base|prefix|route|(?:base|public|url)[_-]?path|^location)$/i;
/** A path that is added to another, as in `dir + "/src"`, `join(dir, "/src")` and `<rootDir>/src`. */
const JOINED = /(?:\+ ?|\w\)?, ?)["'`]$|Dir>$/;
/** In a script or in JSON, as in the settings of Next.js and Vercel, these keys hold the target of a redirect. */
const REDIRECT = /\bdest(?:ination)?["']?: ?["'`]$/;

/** No text has these control characters. PHP's `s:4:"text"` holds a length, as binary files do. */
// eslint-disable-next-line no-control-regex
const BINARY = /[\0-\x08\x0e-\x1a\x1c-\x1f]|[;{]s:\d+:"/;

export interface Mover {
  /** For a command, a variable or a path. */
  inSetting: (text: string) => string;
  /** Undefined if the file stays as it is. */
  inFile: (path: string, content: Buffer) => Buffer | undefined;
}

/** Each name that leads into the original, with the place in the copy that it stands for. */
function findMoves(original: string, copy: string, otherNames: string[]): Map<string, string> {
  const moves = new Map([[original, copy]]);
  for (const other of otherNames.filter((each) => isAbsolute(each) && statOf(each)?.isDirectory()))
    for (let name = resolve(other); !isInside(original, name) && name !== dirname(name); name = dirname(name)) {
      const real = realpathSync.native(name);
      if (isInside(original, real)) moves.set(name, join(copy, relative(original, real)));
    }
  try {
    // A folder beside the original, such as "site 2" beside "site", stays where it is.
    for (const sibling of readdirSync(dirname(original)).map((name) => join(dirname(original), name)))
      if (sibling.startsWith(`${original} `) && !moves.has(sibling)) moves.set(sibling, sibling);
  } catch (error) {
    skipUnreadable(error);
  }
  return moves;
}

/** Whether a short name is a place on disk, by the word before it and the folder after it. Undefined if neither tells. */
function isOnDisk(name: string, before: string, after: string): boolean | undefined {
  const key = before.match(/\w[\w-]*/g)?.at(-1) ?? "";
  const next = /^\/[\w.-]+/.exec(after)?.[0];
  // A bundler reads "/src/main.js" from the project's top.
  if (before.endsWith("](") || JOINED.test(before) || (next && statOf(name + name + next) && !statOf(name + next)))
    return false;
  if (DISK_KEY.test(key)) return true;
  if (URL_KEY.test(key) || (next && statOf(name + name + next))) return false;
  return next && statOf(name + next) ? true : undefined;
}

/** `otherNames` may hold paths that lead to the original through a link. */
export function makeMover(original: string, copy: string, otherNames: string[]): Mover {
  const paths = [...findMoves(original, copy, otherNames)];
  const moves = new Map(
    SPELLINGS.toReversed().flatMap((spell) => paths.map(([from, to]) => [spell(from), spell(to)] as const)),
  );
  const names = [...moves.keys()].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(`${PATH_START}(?:${names.map(escapeRegExp).join("|")})${PATH_END}`, "gu");

  const move = (text: string, movesInDoubt: boolean, isScript = false): string =>
    text.replace(pattern, (name, at: number) => {
      const before =
        text
          .slice(Math.max(0, at - REACH), at)
          .split("\n")
          .at(-1) ?? "";
      const after = text.slice(at + name.length, at + name.length + REACH);
      const isPath =
        !SHORT_NAME.test(name) ||
        (!(isScript && REDIRECT.test(before)) && (isOnDisk(name, before, after) ?? movesInDoubt));
      return isPath ? (moves.get(name) ?? name) : name;
    });

  // Every spelling of a name has its longest word, so one fast search rules out most files.
  const longestWord = (path: string): string => path.split(/[^\w.-]/).sort((a, b) => b.length - a.length)[0] ?? "";
  const words = [...new Set(paths.map(([from]) => longestWord(from)))];

  function inFile(path: string, content: Buffer): Buffer | undefined {
    if (!words.some((word) => content.includes(word)) || !names.some((name) => content.includes(name)))
      return undefined;
    const bytes = content.toString("latin1");
    if (BINARY.test(bytes)) return undefined;
    const movesInDoubt = /^\.env|\.(?:env|sh)$/.test(basename(path)) || bytes.startsWith("#!/bin/");
    const isScript = /\.(?:[cm]?[jt]s|json)$/.test(path);
    // Line by line, so that a comment in another encoding keeps its bytes.
    const edited = bytes.replace(/.+/g, (text) => {
      const line = Buffer.from(text, "latin1");
      return isUtf8(line) ? Buffer.from(move(line.toString(), movesInDoubt, isScript)).toString("latin1") : text;
    });
    return edited === bytes ? undefined : Buffer.from(edited, "latin1");
  }

  return { inSetting: (text) => move(text, true), inFile };
}
