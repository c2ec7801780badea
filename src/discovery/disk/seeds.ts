// The files that a search starts from: read and classified, with no link followed yet.
import { lstatSync, readFileSync, type Stats, statSync } from "node:fs";
import { basename } from "node:path";
import type { SiteFile } from "../../model/site.js";
import { uniqueBy } from "../../shared/collections.js";
import { mentionsNews } from "../../shared/paths.js";
import { maySpeakOfSitemaps } from "../../sitemap/sniff.js";
import { isGzip } from "../../io/body.js";
import { examine } from "../examine.js";
import type { Run } from "../../config/run.js";
import { unreadable } from "../../io/disk.js";
import type { Area } from "./search.js";
import { fileInside } from "../../io/paths.js";

const SMALL_FILE = 1 << 16;

/** Most XML in a repository is small, and has no word of a sitemap in it. */
function isPlainlyOther(path: string, stats: Stats): boolean {
  if (mentionsNews(basename(path)) || !stats.isFile() || stats.size > SMALL_FILE) return false;
  const bytes = readFileSync(path);
  return !isGzip(bytes) && !maySpeakOfSitemaps(bytes);
}

/** None for a link that leads out of the folder, or for what is no regular file. */
function seedAt(path: string, area: Area): SiteFile[] {
  const file = { ...area.placeOf(path), foundBy: "search", kind: "unknown", links: [] } as const;
  try {
    if (isPlainlyOther(path, lstatSync(path))) return [];
    statSync(path);
  } catch (error) {
    return [{ ...file, failure: unreadable(error) }];
  }
  const real = fileInside(area.folder, path);
  // It is served under the link's name, and edited under the real one.
  return real ? [{ ...file, source: area.placeOf(real).source }] : [];
}

export async function readSeeds(paths: string[], area: Area, run: Run): Promise<SiteFile[]> {
  const files = paths.flatMap((path): SiteFile[] => {
    if (area.kind !== "file") return seedAt(path, area);
    return [{ ...area.placeOf(fileInside(area.folder, path) ?? path), foundBy: "name", kind: "unknown", links: [] }];
  });
  const seeds = [];
  for (const file of uniqueBy(files, ({ source }) => source))
    seeds.push(file.failure ? file : { ...file, ...(await examine(file, area.load, run, false)) });
  return seeds;
}
