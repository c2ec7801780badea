// The order in which a site's files are fetched. Publishers list thousands of archives, so the likeliest go first.
import type { SiteFile } from "../model/site.js";
import { LIMITS } from "../shared/limits.js";
import { isDated } from "../shared/paths.js";

/** Several times the requests that run at once, so that one slow answer rarely leaves the others idle. */
const WAVE = 5 * LIMITS.parallelRequests;
/** How many of the files fetched last show whether more news sitemaps are to be expected. */
const LAST_FEW = 10;

/** Those that the user named, and the usual paths, are outside the limits. */
const isAskedFor = ({ roles, listedAs }: SiteFile): boolean =>
  roles.has("named") || (roles.has("guessed") && !listedAs);

const hasDate = ({ path }: SiteFile): boolean => isDated(path) || /(?<!\d)20\d\d(?!\d)/.test(path);

/** Lowest first: asked for, then news, then by how much the name looks like an archive's. Each test is one digit. */
const rankOf = (file: SiteFile): number =>
  Number([!isAskedFor(file), !file.isListedAsNews, hasDate(file), /\d/.test(file.path)].map(Number).join(""));

export class FetchQueue {
  private waiting: { file: SiteFile; rank: number; hasDate: boolean }[] = [];
  private readonly fetched = { news: [] as SiteFile[], other: [] as SiteFile[] };
  private readonly passedOver = new Set<"news" | "other">();

  /** Takes on `added`, and gives the files to read together next; none at the end. */
  take(added: SiteFile[]): SiteFile[] {
    const latestFirst = ({ path: a }: SiteFile, { path: b }: SiteFile): number => Number(a < b) - Number(a > b);
    this.waiting = [
      ...this.waiting,
      ...added.map((file) => ({ file, rank: rankOf(file), hasDate: hasDate(file) })),
    ].sort((a, b) => a.rank - b.rank || (a.hasDate ? latestFirst(a.file, b.file) : 0));
    const wave: SiteFile[] = [];
    let looked = 0;
    for (const { file } of this.waiting) {
      if (wave.length === WAVE) break;
      looked++;
      if (isAskedFor(file) || this.admit(file)) wave.push(file);
    }
    this.waiting.splice(0, looked);
    return wave;
  }

  /** Whether a limit was reached while files of that sort still had articles. */
  get hasCutOffNews(): boolean {
    return [...this.passedOver].some((sort) => {
      const last = this.fetched[sort].slice(-LAST_FEW);
      return last.some(({ content }) => content?.hasNews);
    });
  }

  private admit(file: SiteFile): boolean {
    const { news, other } = this.fetched;
    const sort = file.isListedAsNews ? "news" : "other";
    const hasRoom =
      news.length + other.length < LIMITS.fetches && (sort === "news" || other.length < LIMITS.otherFetches);
    if (hasRoom) this.fetched[sort].push(file);
    else this.passedOver.add(sort);
    return hasRoom;
  }
}
