// Reads files from a store and follows the indexes among them.
import { GateError } from "../shared/errors.js";
import { mentionsNews, pathOf, urlPathOf } from "../shared/paths.js";
import { isUrl } from "../shared/hosts.js";
import { LIMITS } from "../shared/limits.js";
import type { Run } from "./run.js";
import { isPassedBy, type Link, type Mention, type Place, type Role, type SiteFile } from "../model/site.js";
import { digits } from "../shared/text.js";
import { mayBeNews } from "./classify.js";
import { decode, type Decoded, examine } from "./examine.js";
import type { Queue } from "./queue.js";
import type { Store } from "./store.js";

interface Loaded {
  file: SiteFile;
  url: URL | undefined;
  content: Decoded;
}

export class Crawl {
  private readonly known = new Map<string, SiteFile>();
  /** By the URL that answered in the end, which several may redirect to. */
  private readonly answered = new Map<string, SiteFile>();
  private readonly aliases = new Map<SiteFile, SiteFile>();
  private readonly links: Link[] = [];
  private keptBytes = 0;
  private keptFaults = 0;

  constructor(
    private readonly store: Store,
    private readonly context: Run,
    private readonly queue: Queue,
  ) {}

  get files(): SiteFile[] {
    return [...this.known.values()].filter((file) => !this.aliases.has(file));
  }

  add(place: Place, role: Role): SiteFile {
    let file = this.known.get(place.source);
    if (!file) {
      if (this.known.size >= LIMITS.listedSitemaps) {
        throw new GateError(
          `The indexes list more than the gate's limit of ${digits(LIMITS.listedSitemaps)} sitemaps. Name the news sitemap itself.`,
        );
      }
      file = { place, roles: new Set(), kind: "unexamined", isListedAsNews: false, faults: [], links: [] };
      this.known.set(place.source, file);
    }
    if (role !== "mentioned" && [...file.roles].every((earlier) => earlier === "mentioned")) this.queue.add(file);
    file.roles.add(role);
    return file;
  }

  /** Adds the files that a list names. */
  follow(list: Place, all: Mention[], role: Role): Link[] {
    const mentions = all.filter(({ url }) => url.length <= LIMITS.urlLength);
    const places = this.store.resolve(
      list,
      mentions.map(({ url }) => url),
    );
    return mentions.flatMap(({ url, offset }, index) => {
      const place = places[index];
      if (!place) return [];
      const target = this.add(place, role);
      const path = urlPathOf(url) ?? "/";
      target.listedAs ??= { url, origin: isUrl(url) ? URL.parse(url)?.origin : undefined, path };
      target.isListedAsNews ||= role === "listed" && mentionsNews(path);
      const link = { url, offset, target: this.aliases.get(target) ?? target };
      this.links.push(link);
      return link;
    });
  }

  /** Examines a round only once all of it has come, so that the order is the same every time and no request waits on a parse. */
  async run(): Promise<void> {
    for (let round; (round = this.queue.take()).length;) {
      for (const loaded of await Promise.all(round.map((file) => this.load(file)))) if (loaded) this.visit(loaded);
    }
    for (const link of this.links) link.target = this.aliases.get(link.target) ?? link.target;
  }

  /** Returns text, so that the bytes can be freed before the parse. */
  private async load(file: SiteFile): Promise<Loaded | undefined> {
    const answer = await this.store.load(file.place, {
      mostBytes: LIMITS.fileBytes,
      wantsMore: (head) => mayBeNews(file, head),
    });
    if (!answer.failure) return { file, url: answer.url, content: decode(answer.body) };
    file.kind = "failed";
    file.failure = answer.failure;
    return undefined;
  }

  private visit({ file, url, content }: Loaded): void {
    const identity = url?.href ?? file.place.source;
    const original = this.answered.get(identity);
    if (original?.kind === "news" || original?.kind === "index") {
      this.aliases.set(file, original);
      for (const role of file.roles) original.roles.add(role);
      return;
    }
    this.answered.set(identity, file);
    file.place.servedFrom = url?.origin;
    file.place.servedAs = url && pathOf(url);
    const mentions = examine(file, content, this.context);
    this.keptBytes += file.sitemap?.text.length ?? 0;
    if (this.keptBytes > LIMITS.runBytes) {
      throw new GateError(
        `The sitemaps add up to more than the gate's limit of ${LIMITS.runBytes / 2 ** 20} MiB. Check them in several runs.`,
      );
    }
    this.keptFaults += file.faults.length;
    if (this.keptFaults > LIMITS.runFaults) {
      throw new GateError(
        `The sitemaps have more than the gate's limit of ${digits(LIMITS.runFaults)} faults. Check them in several runs.`,
      );
    }
    if (mentions.length) file.links = this.follow(file.place, mentions, isPassedBy(file) ? "mentioned" : "listed");
  }
}
