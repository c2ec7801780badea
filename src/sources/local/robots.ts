// The robots.txt at the root of each output that has a news sitemap.
import { join } from "node:path";
import { groupBy } from "../../shared/collections.js";
import { LIMITS } from "../../shared/limits.js";
import { articleOriginOf, type Robots, type SiteFile } from "../../model/site.js";
import type { Crawl } from "../crawl.js";
import type { Disk } from "./disk.js";
import { possibleRoots } from "./output-folder.js";
import { readRobotsTxt } from "../robots-txt.js";
import { select } from "../select.js";
import { fileInside, pathBelow } from "./workspace.js";

/** Follows its Sitemap lines, to further sitemaps where the user asked for a search of its folder. */
export async function localRobots(crawl: Crawl, disk: Disk): Promise<Robots[]> {
  const byRoot = (): Map<string, SiteFile[]> =>
    groupBy(
      select(crawl.files).sitemaps.filter(({ failure }) => !failure),
      ({ place }) => {
        const file = disk.fileOf(place);
        return possibleRoots(file, disk.boundaryOf(file)).at(-1) ?? "";
      },
    );

  const found = [];
  // Searched folders first, so that a file is never read merely in passing and wanted afterwards.
  for (const root of [...byRoot().keys()].sort((a, b) => Number(disk.isSearched(b)) - Number(disk.isSearched(a)))) {
    const file = join(root, "robots.txt");
    if (!fileInside(disk.boundaryOf(file), file) || disk.isExcluded(file)) continue;
    const place = disk.placeOf(file);
    const answer = await disk.load(place, { mostBytes: LIMITS.robotsBytes });
    if (answer.failure) continue;
    const { sitemapLines, ...content } = readRobotsTxt(answer.body.bytes);
    found.push({
      root,
      robots: {
        ...place,
        ...content,
        links: crawl.follow(place, sitemapLines, disk.isSearched(root) ? "listed" : "surveyed"),
      },
    });
    await crawl.run();
  }

  const governed = byRoot();
  return found.map(({ root, robots }) => {
    const files = governed.get(root) ?? [];
    const sitemaps = files.map((file) => ({
      file,
      path: file.listedAs?.path ?? `/${encodeURI(pathBelow(root, disk.fileOf(file.place)))}`,
    }));
    return { ...robots, stage: "unknown", sitemaps, articleOrigin: articleOriginOf(files) };
  });
}
