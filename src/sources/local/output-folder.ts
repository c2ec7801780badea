// Works out which folder of a build a site's URL paths are served from.
import { basename, dirname, join } from "node:path";
import { fileInside, isInside } from "./workspace.js";

const OUTPUT_NAMES = new Set(["public", "public_html", "dist", "build", "out", "_site", "htdocs", "www", "wwwroot"]);
/** Deeper down, these are as likely a part of a site as the whole. */
const TOP_OUTPUT_NAMES = new Set(["site", "docs", "html", "web", "static"]);
/** Enough to tell one mapping from another. */
const SAMPLE = 50;
const BASE_PATH_DEPTHS = [0, 1, 2, 3, 4];

/** The folders that may be the site's root, from the file's own up to one that plainly is. */
export function possibleRoots(file: string, boundary: string): string[] {
  const roots: string[] = [];
  for (let folder = dirname(file); isInside(boundary, folder) && !roots.includes(folder); folder = dirname(folder)) {
    roots.push(folder);
    const name = basename(folder);
    if (
      OUTPUT_NAMES.has(name) ||
      (dirname(folder) === boundary && TOP_OUTPUT_NAMES.has(name)) ||
      fileInside(boundary, join(folder, "robots.txt"))
    )
      break;
  }
  return roots;
}

function decoded(segment: string): string {
  try {
    const name = decodeURIComponent(segment);
    return /[/\\\0]|^\.\.$/.test(name) ? segment : name;
  } catch {
    return segment;
  }
}

const segmentsOf = (urlPath: string): string[] => urlPath.replace(/\?.*/, "").split("/").filter(Boolean).map(decoded);

const isUnder = (base: string[], segments: string[]): boolean =>
  segments.length > base.length && base.every((name, index) => segments[index] === name);

/**
 * Maps URL paths to paths on disk, by the one root and base path that find most of them. Choosing for each path alone
 * would let `/news.xml` stand in for an absent `/de/news.xml`.
 */
export function mapToDisk(urlPaths: string[], roots: string[], exists: (path: string) => boolean): string[] {
  const all = urlPaths.map(segmentsOf);
  const step = Math.ceil(all.length / SAMPLE);
  const sample = all.filter((_, index) => index % step === 0);
  // A base path is one that all links share.
  const [first = []] = sample;
  const bases = BASE_PATH_DEPTHS.map((depth) => first.slice(0, depth)).filter(
    (base, depth) => !depth || sample.every((segments) => isUnder(base, segments)),
  );
  const pathOf = (root: string, base: string[], segments: string[]): string =>
    join(root, segments.slice(isUnder(base, segments) ? base.length : 0).join("/"));

  let best = { root: roots[0] ?? "", base: [] as string[], found: 0 };
  for (const base of bases) {
    for (const root of roots) {
      const found = new Set(sample.map((segments) => pathOf(root, base, segments)).filter(exists)).size;
      if (found > best.found) best = { root, base, found };
    }
    if (best.found === sample.length) break;
  }
  return all.map((segments) => pathOf(best.root, best.base, segments));
}
