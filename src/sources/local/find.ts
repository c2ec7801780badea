// Finds the news sitemaps among local files.
import { closeSync, constants, openSync, readSync, realpathSync } from "node:fs";
import { GateError } from "../../shared/errors.js";
import type { Site } from "../../model/site.js";
import { isOtherDocument, markupOf } from "../../sitemap/sniff.js";
import { quotePath } from "../../shared/text.js";
import { isGzip } from "../body.js";
import { Crawl } from "../crawl.js";
import { Disk } from "./disk.js";
import { isNamedNewsSitemap } from "../../shared/paths.js";
import type { Run } from "../run.js";
import type { Scope } from "../../engine/survey.js";
import { PlainQueue } from "../queue.js";
import { localRobots } from "./robots.js";
import { excludedBy, type Found, search } from "./search.js";
import { select } from "../select.js";
import { excuseAbsent } from "./absent.js";
import { fileInside, isInside, withSlashes } from "./workspace.js";

const head = Buffer.allocUnsafe(1024);

/** Most XML in a repository shows in its first line that it is something else. */
function isPlainlyOther(file: string): boolean {
  if (isNamedNewsSitemap(withSlashes(file))) return false;
  try {
    // A link or a pipe fails here, and gets the careful look.
    const descriptor = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      const length = readSync(descriptor, head);
      return length > 1 && !isGzip(head) && isOtherDocument(markupOf(head.toString("latin1", 0, length)));
    } finally {
      closeSync(descriptor);
    }
  } catch {
    return false;
  }
}

const candidatesOf = ({ folder, files }: Found): string[] =>
  files.flatMap((file) => (isPlainlyOther(file) ? [] : (fileInside(folder, file) ?? [])));

export async function findLocally(scope: Scope, run: Run): Promise<Site> {
  const { targets } = scope;
  const workspace = realpathSync.native(scope.workspace);
  const isExcluded = excludedBy({ ...scope, workspace });
  const found = targets.map((target) => search(target, workspace, isExcluded));
  const disk = new Disk(workspace, found, isExcluded);
  const crawl = new Crawl(disk, run, new PlainQueue());
  for (const each of found) {
    const isNamed = each.kind === "file";
    for (const file of isNamed ? each.files : candidatesOf(each))
      crawl.add(disk.placeOf(file), isNamed ? "named" : "searched");
  }
  await crawl.run();
  const robots = await localRobots(crawl, disk);

  const elsewhere = excuseAbsent(crawl.files, run.settings.site);
  const selection = select(crawl.files);
  const unreadable = selection.sitemaps.find(({ failure }) => failure?.kind === "broken");
  if (unreadable) throw new GateError(`${quotePath(unreadable.place.source)} ${unreadable.failure?.reason ?? ""}`);
  const isBarren = ({ kind, folder }: Found): boolean =>
    kind !== "file" && !selection.sitemaps.some(({ place }) => isInside(folder, disk.fileOf(place)));
  const notes = selection.sitemaps.length
    ? found.filter(isBarren).map(({ target }) => `${quotePath(target)} holds no news sitemap.`)
    : [];
  return {
    ...selection,
    skipped: [...selection.skipped, ...elsewhere],
    robots,
    notes,
    store: disk,
    base: "",
    isPreview: false,
    covers: (path) => disk.covers(path),
  };
}
