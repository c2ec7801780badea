// Reads the files of one deployment, and follows the indexes among them.
import type { Deployment, Destination } from "../model/deployment.js";
import type { Link, Mention, Role, SiteFile } from "../model/site.js";
import { namedOrigins } from "../shared/hosts.js";
import { misjoinIn } from "../shared/misjoins.js";
import { fileNameOf, mentionsNews, urlPathOf } from "../shared/paths.js";
import { locsIn } from "../sitemap/locs.js";
import { isPassedBy } from "./classify.js";
import { examine, fileAt } from "./examine.js";
import type { Run } from "../config/run.js";
import type { Load } from "../io/load.js";

/** Takes on the files that were added, and gives those to read together next; none at the end. */
type Schedule = (added: SiteFile[]) => SiteFile[];

export class Crawl {
  readonly links: Link[] = [];
  private readonly known = new Map<string, SiteFile>();
  private readonly pending = new Set<SiteFile>();
  private readonly scheduled = new Set<SiteFile>();
  /** By the URL that answered in the end, which several may redirect to. */
  private readonly answered = new Map<string, SiteFile>();
  private readonly aliases = new Map<SiteFile, SiteFile>();

  constructor(
    public deployment: Deployment,
    readonly load: Load,
    private readonly context: Run,
    private readonly schedule: Schedule,
  ) {}

  get files(): SiteFile[] {
    return [...this.known.values()].filter((file) => !this.aliases.has(file));
  }

  /** Takes on files that were examined before their deployment was known. */
  adopt(files: SiteFile[]): void {
    for (const file of files) this.known.set(file.source, file);
    for (const file of files) this.followIndex(file);
  }

  add(place: Destination, role: Role, isListedAsNews = false): SiteFile {
    const known = this.known.get(place.source);
    const file = known ?? fileAt(place, role);
    // What a file is depends on how it was come by, so a stronger claim has it read again.
    const isStronger =
      (isListedAsNews && !file.isListedAsNews) ||
      (!file.roles.has(role) && (isPassedBy(file) || (role === "listed" && file.kind === "template")));
    const isOpen = ["unexamined", "other", "template"].includes(file.kind) && !this.scheduled.has(file);
    this.known.set(place.source, file);
    file.roles.add(role);
    file.isListedAsNews ||= isListedAsNews;
    if (place.failure) Object.assign(file, { kind: "failed", failure: place.failure });
    else if (role !== "mentioned" && isOpen && (!known || isStronger)) this.pending.add(file);
    return file;
  }

  /** Adds the files that a list names, or meant to name. */
  follow(mentions: Mention[], role: Role, isNewsIndex = false): Link[] {
    this.context.budget.spend("listedSitemaps", mentions.length);
    const known = [...namedOrigins(this.context.settings), this.deployment.publicOrigin];
    return mentions.flatMap((written) => {
      const misjoin = misjoinIn(written.url, known);
      const mention = misjoin
        ? { ...written, url: misjoin.meant, misjoined: { ...misjoin, url: written.url } }
        : written;
      const place = this.deployment.sitemapAt(mention.url);
      if (!place) return [];
      const isNews = role === "listed" && (isNewsIndex || mentionsNews(urlPathOf(mention.url) ?? ""));
      const target = this.add(place, role, isNews);
      target.listedAs ??= mention.url;
      const link = { ...mention, target };
      this.links.push(link);
      return link;
    });
  }

  /** Follows links only once a whole wave has come, so that the order is the same every time. */
  async run(): Promise<void> {
    for (;;) {
      for (const file of this.pending) this.scheduled.add(file);
      const wave = this.schedule([...this.pending]);
      this.pending.clear();
      if (!wave.length) break;
      await Promise.all(wave.map((file) => examine(file, this.load, this.context, this.deployment.isOutput)));
      for (const file of wave) this.scheduled.delete(file);
      for (const file of wave) if (!this.isAlias(file)) this.followIndex(file);
    }
    for (const link of this.links) link.target = this.aliases.get(link.target) ?? link.target;
  }

  private isAlias(file: SiteFile): boolean {
    const identity = file.servedFrom?.href ?? file.source;
    const original = this.answered.get(identity);
    if (original && original !== file && (original.kind === "news" || original.kind === "index")) {
      this.aliases.set(file, original);
      for (const role of file.roles) original.roles.add(role);
    } else this.answered.set(identity, file);
    return this.aliases.has(file);
  }

  private followIndex(file: SiteFile): void {
    if (file.kind !== "index" || !file.content) return;
    const role = isPassedBy(file) ? "mentioned" : "listed";
    file.links = this.follow(locsIn(file.content.text), role, mentionsNews(fileNameOf(file.path)));
  }
}
