// Gathers the facts about the files of one deployment: it reads them, and follows the indexes among them.
import type { Run } from "../config/run.js";
import type { Load } from "../io/load.js";
import type { Deployment, Destination } from "../model/deployment.js";
import type { Link, Reasons, SiteFile } from "../model/site.js";
import { namedOrigins } from "../shared/hosts.js";
import { misjoinIn } from "../shared/misjoins.js";
import { fileNameOf, mentionsNews, urlPathOf } from "../shared/paths.js";
import { isDatedAsOld, locsIn } from "../sitemap/locs.js";
import { examine } from "./examine.js";

/** Takes the files that were just added, and returns those to read together next. An empty list ends the crawl. */
type Schedule = (added: SiteFile[]) => SiteFile[];

const WEAKEST_FIRST: Reasons["foundBy"][] = ["unrequested", "guess", "search", "list", "name"];

const combine = (a: Reasons, b: Reasons): Reasons => ({
  foundBy: WEAKEST_FIRST.indexOf(b.foundBy) > WEAKEST_FIRST.indexOf(a.foundBy) ? b.foundBy : a.foundBy,
  listedAs: a.listedAs ?? b.listedAs,
  isListedAsNews: a.isListedAsNews === true || b.isListedAsNews === true,
  isListedAsOld: a.isListedAsOld === true && b.isListedAsOld === true,
  isKnownAsNews: a.isKnownAsNews === true || b.isKnownAsNews === true,
  needsQuietDay: a.needsQuietDay === true || b.needsQuietDay === true,
});

/** How far a file is read, and what it is taken for, depend on the reasons to look at it. */
function shouldReadNow(before: SiteFile | undefined, now: SiteFile): boolean {
  const isSettled = now.kind === "news" || now.kind === "index" || (now.kind === "unknown" && now.content);
  if (now.foundBy === "unrequested" || now.failure || isSettled) return false;
  return (
    !before ||
    before.foundBy === "unrequested" ||
    Boolean(now.isListedAsNews && !before.isListedAsNews) ||
    Boolean(before.isListedAsOld && !now.isListedAsOld && !now.content) ||
    Boolean(now.isKnownAsNews && !before.isKnownAsNews) ||
    (now.kind === "template" && now.foundBy !== before.foundBy)
  );
}

export class Crawl {
  /** A list names a news sitemap that the user excluded. */
  hasLeftOutNews = false;
  /** By source. A value is never edited: a new fact replaces it. */
  private readonly known = new Map<string, SiteFile>();
  private readonly unread = new Set<string>();
  private readonly added: string[] = [];
  /** Several URLs may redirect to one. The first of them stands for the others. */
  private readonly firstByFinalUrl = new Map<string, string>();
  private readonly duplicates = new Map<string, string>();

  constructor(
    /** At a URL it is presumed at first, and replaced once the articles have shown what the target is. */
    public deployment: Deployment,
    private readonly load: Load,
    private readonly context: Run,
    private readonly schedule: Schedule = (added) => added,
  ) {}

  get files(): SiteFile[] {
    return [...this.known.values()].filter(({ source }) => !this.duplicates.has(source));
  }

  /** The file that a source leads to, after any redirects. */
  readonly fileAt = (source: string): SiteFile | undefined => this.known.get(this.duplicates.get(source) ?? source);

  /** Takes on files that were read before their deployment was known, and reads what they list. */
  async adopt(files: readonly SiteFile[]): Promise<void> {
    for (const file of files) this.known.set(file.source, file);
    for (const file of files) this.followIndex(file);
    await this.run();
  }

  add(place: Destination, reasons: Reasons): void {
    const before = this.known.get(place.source);
    const file: SiteFile = {
      ...(before ?? { ...place, kind: "unknown", links: [] }),
      ...combine(before ?? reasons, reasons),
      ...(place.failure && { kind: "unknown", failure: place.failure }),
    };
    this.known.set(file.source, file);
    if (shouldReadNow(before, file)) this.read(file.source);
  }

  /** An unrequested file is normally not read. This reads it, to learn what it lists. */
  lookInto({ source, content, failure }: SiteFile): void {
    if (!content && !failure) this.read(source);
  }

  /** Adds the files that a list names, or meant to name. */
  follow(urls: Pick<Link, "url" | "offset">[], list: string, foundBy: Reasons["foundBy"]): Link[] {
    const { fileAt } = this;
    const index = fileAt(list);
    const isNewsIndex = mentionsNews(fileNameOf(index?.path ?? ""));
    this.context.budget.spend("listedSitemaps", urls.length);
    const origins = [...namedOrigins(this.context.settings), this.deployment.publicOrigin];
    return urls.flatMap((written) => {
      const misjoin = misjoinIn(written.url, origins);
      const url = misjoin?.meant ?? written.url;
      const place = this.deployment.sitemapAt(url);
      const isListedAsNews = foundBy === "list" && (isNewsIndex || mentionsNews(urlPathOf(url) ?? ""));
      this.hasLeftOutNews ||= !place && isListedAsNews;
      if (!place) return [];
      const isListedAsOld = isDatedAsOld(index?.content?.text ?? "", written.offset, this.context.settings.now);
      this.add(place, { foundBy, listedAs: url, isListedAsNews, isListedAsOld });
      return {
        url,
        list,
        offset: written.offset,
        misjoined: misjoin && { ...misjoin, url: written.url },
        // More may yet be learnt about that file.
        get target() {
          return fileAt(place.source) as SiteFile;
        },
      };
    });
  }

  /** Follows links only once a whole batch has come, so that the order is the same every time. */
  async run(): Promise<void> {
    for (;;) {
      const scheduled = this.schedule(this.added.splice(0).map((source) => this.factsOf(source)));
      if (!scheduled.length) return;
      const batch = scheduled.map(({ source }) => source).filter((source) => this.unread.delete(source));
      await Promise.all(
        batch.map(async (source) => {
          const reading = await examine(this.factsOf(source), this.load, this.context, this.deployment.isOutput);
          this.known.set(source, { ...this.factsOf(source), ...reading });
        }),
      );
      for (const source of batch) if (!this.mergeIfDuplicate(source)) this.followIndex(this.factsOf(source));
    }
  }

  private factsOf(source: string): SiteFile {
    return this.known.get(source) as SiteFile;
  }

  private read(source: string): void {
    this.unread.add(source);
    this.added.push(source);
  }

  private mergeIfDuplicate(source: string): boolean {
    const file = this.factsOf(source);
    const finalUrl = file.servedFrom?.href ?? source;
    const first = this.factsOf(this.firstByFinalUrl.get(finalUrl) ?? source);
    const isDuplicate = first !== file && (first.kind === "news" || first.kind === "index");
    if (isDuplicate) {
      this.duplicates.set(source, first.source);
      this.add(first, { foundBy: file.foundBy });
    } else this.firstByFinalUrl.set(finalUrl, source);
    return isDuplicate;
  }

  private followIndex(index: SiteFile): void {
    const { source, kind, content, foundBy } = index;
    if (kind !== "index" || !content) return;
    const links = this.follow(locsIn(content.text), source, foundBy === "unrequested" ? foundBy : "list");
    this.known.set(source, { ...this.factsOf(source), links });
  }
}
