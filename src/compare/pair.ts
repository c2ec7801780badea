// Pairs the files of a baseline with those of the change.
import type { Site } from "../model/site.js";
import type { Survey } from "../model/survey.js";
import { groupBy } from "../shared/collections.js";
import { fileNameOf } from "../shared/paths.js";

interface FilePaths {
  source: string;
  /** The path below the folder or the site. */
  below: string;
  /** The path below the site's root. */
  served: string;
}

export const filesOf = (sites: Site[]): FilePaths[] =>
  sites.flatMap(({ deployment: { base, publicPathOf }, sitemaps, indexes, robots }) =>
    [...sitemaps, ...indexes, ...robots].flatMap((file) => {
      const belowBase = (path: string): string => path.slice(path.startsWith(base) ? base.length : 1);
      const served = belowBase(file.origin ? file.path : publicPathOf(file));
      const paths = file.origin ? [served] : [file.path, file.copiedTo?.path ?? []].flat();
      return paths.map((below) => ({ source: file.source, below, served }));
    }),
  );

/** How many segments two paths have in common at their ends. */
function countSharedSegments(a: string, b: string): number {
  const [first, second] = [a.split("/").reverse(), b.split("/").reverse()];
  const differs = first.findIndex((segment, index) => segment !== second[index]);
  return differs < 0 ? first.length : differs;
}

/** More than any number of shared segments. */
const EQUAL_PATHS = 1000;

/** Equal paths are best. The same place in a site will do, for when one side is searched from further up. */
function pathSimilarity(a: FilePaths, b: FilePaths): number {
  if (a.below === b.below) return EQUAL_PATHS + countSharedSegments(a.source, b.source);
  return a.served === b.served ? countSharedSegments(a.source, b.source) : 0;
}

/** The source of each file's counterpart in the baseline, by its own source. */
export function pairFiles(current: Survey, baseline: Survey): Map<string, string> {
  const byName = groupBy(filesOf(baseline.sites), ({ served }) => fileNameOf(served));
  const candidates = filesOf(current.sites)
    .flatMap((now) =>
      (byName.get(fileNameOf(now.served)) ?? [])
        .map((before) => ({ now, before, score: pathSimilarity(now, before) }))
        .filter(({ score }) => score),
    )
    .sort((a, b) => b.score - a.score);

  const pairs = new Map<string, string>();
  const taken = new Set<string>();
  // Where any paths are equal, both sides are seen from the same level, and other paths are other files.
  const hasEqualPaths = candidates.some(({ now, before }) => now.below === before.below && now.below !== "robots.txt");
  for (const { now, before } of candidates) {
    if (hasEqualPaths && now.below !== before.below) break;
    if (pairs.has(now.source) || taken.has(before.source)) continue;
    pairs.set(now.source, before.source);
    taken.add(before.source);
  }

  // A sitemap that is named is paired with the only one on the other side, whatever their paths.
  const [[now, secondNow], [before, secondBefore]] = [current.sitemaps, baseline.sitemaps];
  if (now && before && !secondNow && !secondBefore && (now.foundBy === "name" || before.foundBy === "name")) {
    pairs.set(now.source, before.source);
  }
  return pairs;
}
