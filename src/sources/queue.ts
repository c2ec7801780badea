// The order in which a crawl reads files.
import { isDated } from "../shared/paths.js";
import { LIMITS } from "../shared/limits.js";
import { isUnanswered, type SiteFile } from "../model/site.js";

export interface Queue {
  add(file: SiteFile): void;
  /** The files to read together next; none at the end. */
  take(): SiteFile[];
}

export class PlainQueue implements Queue {
  private readonly files: SiteFile[] = [];
  private taken = 0;

  add(file: SiteFile): void {
    this.files.push(file);
  }

  take(): SiteFile[] {
    return this.taken < this.files.length ? this.files.slice(this.taken, ++this.taken) : [];
  }
}

/** Those that the user named, and the usual paths, are outside the budget. */
const isAskedFor = ({ roles, listedAs }: SiteFile): boolean =>
  roles.has("named") || (roles.has("guessed") && !listedAs);

function rankOf(file: SiteFile): number {
  const { path } = file.place;
  return isAskedFor(file)
    ? 0
    : (file.isListedAsNews ? 1 : 4) + (isDated(path) || /(?<!\d)20\d\d(?!\d)/.test(path) ? 2 : /\d/.test(path) ? 1 : 0);
}

const DATED_RANKS = [3, 6];

/** Publishers list thousands of archive files, so the likeliest go first and the rest are left. */
export class FetchQueue implements Queue {
  private added: SiteFile[] = [];
  private waiting: { file: SiteFile; rank: number }[] = [];
  private round: SiteFile[] = [];
  private unanswered = 0;
  private fetches = 0;
  private otherFetches = 0;

  add(file: SiteFile): void {
    this.added.push(file);
  }

  take(): SiteFile[] {
    if (this.added.length) this.rank();
    this.unanswered += this.round.filter(({ failure }) => isUnanswered(failure)).length;
    const round: SiteFile[] = (this.round = []);
    for (let next; round.length < LIMITS.parallelRequests && (next = this.waiting.shift());) {
      if (next.rank === 0 || this.spend(next.file)) round.push(next.file);
    }
    return round;
  }

  /** Of dated names the latest come first. No more can wait than could ever be fetched. */
  private rank(): void {
    this.waiting = [...this.waiting, ...this.added.map((file) => ({ file, rank: rankOf(file) }))]
      .sort(
        (a, b) =>
          a.rank - b.rank ||
          (DATED_RANKS.includes(a.rank)
            ? Number(a.file.place.path < b.file.place.path) - Number(a.file.place.path > b.file.place.path)
            : 0),
      )
      .filter(({ rank }, index) => rank === 0 || index < LIMITS.fetches);
    this.added = [];
  }

  private spend({ isListedAsNews }: SiteFile): boolean {
    if (this.fetches >= LIMITS.fetches || (!isListedAsNews && this.otherFetches >= LIMITS.otherFetches)) return false;
    // A server that has stopped answering would cost a timeout for each file that is left.
    if (this.unanswered >= LIMITS.unansweredFetches) return false;
    this.fetches++;
    if (!isListedAsNews) this.otherFetches++;
    return true;
  }
}
