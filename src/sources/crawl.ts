// Reads files from a store and follows the indexes among them.
import { GateError } from "../errors.js";
import { LIMITS } from "../limits.js";
import { isPassedBy, type Link, type Place, type Role, type SiteFile } from "../site.js";
import { urlPathOf } from "./disk.js";
import { examine, type Examiner } from "./examine.js";
import { mentionsNews } from "../file-names.js";
import type { Store } from "./store.js";

export class Crawl {
  private readonly known = new Map<string, SiteFile>();
  private readonly queue: SiteFile[] = [];
  private keptBytes = 0;

  constructor(
    private readonly store: Store,
    private readonly examiner: Examiner,
  ) {}

  get files(): SiteFile[] {
    return [...this.known.values()];
  }

  add(place: Place, role: Role): SiteFile {
    let file = this.known.get(place.source);
    if (!file) {
      file = { place, roles: new Set(), kind: "unexamined", isListedAsNews: false, faults: [], links: [] };
      this.known.set(place.source, file);
    }
    if (role !== "mentioned" && [...file.roles].every((earlier) => earlier === "mentioned")) this.queue.push(file);
    file.roles.add(role);
    return file;
  }

  /** Adds the files that a list names. */
  follow(list: Place, mentions: Omit<Link, "target">[], role: Role): Link[] {
    const places = this.store.resolve(
      list,
      mentions.map(({ url }) => url),
    );
    return mentions.flatMap(({ url, offset }, index) => {
      const place = places[index];
      if (!place) return [];
      const target = this.add(place, role);
      const path = urlPathOf(url);
      target.listedPath ??= path;
      target.isListedAsNews ||= role === "listed" && mentionsNews(path ?? "");
      return { url, offset, target };
    });
  }

  async run(): Promise<void> {
    for (const file of this.queue) await this.visit(file);
    this.queue.length = 0;
  }

  private async visit(file: SiteFile): Promise<void> {
    const answer = await this.store.load(file.place, { mostBytes: LIMITS.fileBytes });
    if (answer.failure) {
      file.kind = "failed";
      file.failure = answer.failure;
      return;
    }
    examine(file, answer.body, this.examiner);
    this.keptBytes += file.sitemap?.text.length ?? 0;
    if (this.keptBytes > LIMITS.runBytes) {
      throw new GateError(
        `The sitemaps add up to more than the gate's limit of ${LIMITS.runBytes / 2 ** 20} MiB. Check them in several runs.`,
      );
    }
    if (file.kind !== "index") return;
    const mentions = (file.sitemap?.entries ?? []).flatMap(({ label, loc, offset }) =>
      label ? { url: label, offset: loc?.offset ?? offset } : [],
    );
    file.links = this.follow(file.place, mentions, isPassedBy(file) ? "mentioned" : "listed");
  }
}
