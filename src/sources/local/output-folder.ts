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

/** The folder that a site is served from, and the path that it is served under. */
export interface Mapping {
  root: string;
  base: string[];
}

export function onDisk(urlPath: string, { root, base }: Mapping): string {
  const segments = segmentsOf(urlPath);
  return join(root, segments.slice(isUnder(base, segments) ? base.length : 0).join("/"));
}

/**
 * The one mapping that finds most of these paths, if any does. Choosing for each path alone would let `/news.xml`
 * stand in for an absent `/de/news.xml`.
 */
export function bestMapping(
  urlPaths: string[],
  roots: string[],
  exists: (path: string) => boolean,
): Mapping | undefined {
  const step = Math.ceil(urlPaths.length / SAMPLE);
  const sample = urlPaths.filter((_, index) => index % step === 0);
  // A base path is one that all links share.
  const bases = BASE_PATH_DEPTHS.map((depth) => segmentsOf(sample[0] ?? "").slice(0, depth)).filter(
    (base, depth) => !depth || sample.every((path) => isUnder(base, segmentsOf(path))),
  );
  let best: Mapping | undefined;
  let most = 0;
  for (const mapping of bases.flatMap((base) => roots.map((root) => ({ root, base })))) {
    const found = new Set(sample.map((path) => onDisk(path, mapping)).filter(exists)).size;
    if (found > most) [best, most] = [mapping, found];
    if (most === sample.length) break;
  }
  return best;
}
