// One deployment as a store. A link to any other origin is read from the deployment, so production never stands in for a preview.
import { pathOf } from "../../shared/paths.js";
import { isAllowedHost } from "../../shared/hosts.js";
import type { Settings } from "../../config/options.js";
import type { Place } from "../../model/site.js";
import type { Appetite } from "../body.js";
import type { Answer, Store } from "../store.js";
import type { Http } from "./http.js";

export const placeAt = (origin: string, path: string): Place => ({ source: origin + path, origin, path });

/** A preview at `/blog/pr-12/` or `/pr-12/blog/` has production's `/blog/news.xml` directly below it. */
function moveUnder(base: string, path: string): string {
  const slashes = [...base.matchAll(/\//g)].map(({ index }) => index);
  const parts = slashes.flatMap((at) => [base.slice(0, at + 1), base.slice(at)]);
  const [shared = "/"] = parts.filter((part) => path.startsWith(part)).sort((a, b) => b.length - a.length);
  return base + path.slice(shared.length);
}

export class Web implements Store {
  /** `base` is the site's path, with a slash at each end. */
  constructor(
    readonly origin: string,
    readonly base: string,
    private readonly http: Http,
    private readonly settings: Settings,
    private readonly onRequest: (url: string) => void,
  ) {}

  load({ source }: Place, appetite: Appetite): Promise<Answer> {
    this.onRequest(source);
    return this.http.get(source, appetite);
  }

  /** What lies outside the base path is another deployment's, as production is when previews live under `/pr-12/`. */
  placeOf(link: string): Place | undefined {
    const url = URL.parse(link, this.origin + this.base);
    if (!url || !/^https?:$/.test(url.protocol)) return undefined;
    const path = pathOf(url);
    if (url.origin !== this.origin && isAllowedHost(url.origin, this.settings["allow-hosts"]))
      return placeAt(url.origin, path);
    return placeAt(this.origin, moveUnder(this.base, path));
  }

  resolvePages(sitemap: Place, urls: string[]): (Place | undefined)[] {
    return this.resolve(sitemap, urls);
  }

  resolve(_list: Place, urls: string[]): (Place | undefined)[] {
    return urls.map((url) => this.placeOf(url));
  }
}
