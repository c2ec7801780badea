// The order in which a site's files are fetched. Publishers list thousands of archives, so the likeliest go first.
import type { SiteFile } from "../../model/site.js";
import { LIMITS } from "../../shared/limits.js";
import { isDated } from "../../shared/paths.js";

/** Several times the requests that run at once, so that one slow answer rarely leaves the others idle. */
const BATCH = 5 * LIMITS.parallelRequests;
/** How many of the files fetched last show whether more news sitemaps are to be expected. */
const LAST_FEW = 10;

/** The limits are for what lists name. */
const isOutsideLimits = ({ foundBy, listedAs, isKnownAsNews }: SiteFile): boolean =>
  foundBy === "name" || isKnownAsNews === true || !listedAs;

const isArchive = (file: SiteFile): boolean =>
  file.isListedAsOld === true && !file.isListedAsNews && !isOutsideLimits(file);

const hasDate = ({ path }: SiteFile): boolean => isDated(path) || /(?<!\d)20\d\d(?!\d)/.test(path);

/** Lowest first: asked for, then news, then by how much the name looks like an archive's. */
const rankOf = (file: SiteFile): number =>
  (isOutsideLimits(file) ? 0 : 16) +
  (file.isListedAsNews ? 0 : 8) +
  (isArchive(file) ? 4 : 0) +
  (hasDate(file) ? 2 : 0) +
  (/\d/.test(file.path) ? 1 : 0);

export class FetchQueue {
  private waiting: { file: SiteFile; rank: number; hasDate: boolean }[] = [];
  /** The sources of the files that count towards the limits. */
  private readonly fetched = { news: [] as string[], other: [] as string[] };
  /** The sources that were fetched just before a limit was reached. */
  readonly lastBeforeLimit = new Set<string>();

  /** Takes on `added`, and gives the files to read together next; none at the end. */
  take(added: SiteFile[], isNewsFound: boolean): SiteFile[] {
    const latestFirst = ({ path: a }: SiteFile, { path: b }: SiteFile): number => Number(a < b) - Number(a > b);
    this.waiting = [
      ...this.waiting,
      ...added.map((file) => ({ file, rank: rankOf(file), hasDate: hasDate(file) })),
    ].sort((a, b) => a.rank - b.rank || (a.hasDate ? latestFirst(a.file, b.file) : 0));
    const batch: SiteFile[] = [];
    let looked = 0;
    for (const { file } of this.waiting) {
      // Archives are read only if all other files turn out to have no news.
      if (batch.length === BATCH || (isArchive(file) && (isNewsFound || (batch[0] && !isArchive(batch[0]))))) break;
      looked++;
      if (isOutsideLimits(file) || this.admit(file)) batch.push(file);
    }
    this.waiting.splice(0, looked);
    return batch;
  }

  private admit({ source, isListedAsNews }: SiteFile): boolean {
    const { news, other } = this.fetched;
    const sort = isListedAsNews ? "news" : "other";
    const hasRoom =
      news.length + other.length < LIMITS.fetches && (sort === "news" || other.length < LIMITS.otherFetches);
    if (hasRoom) this.fetched[sort].push(source);
    else for (const last of this.fetched[sort].slice(-LAST_FEW)) this.lastBeforeLimit.add(last);
    return hasRoom;
  }
}
