// What all steps share while the pages of one survey are read.
import type { LimitFunction } from "p-limit";
import type { Settings } from "../../config/options.js";
import type { OpenSite } from "../../io/load.js";
import type { PageFacts } from "../../model/page.js";
import type { SiteFile } from "../../model/site.js";
import type { Entry } from "../../model/sitemap.js";

export interface PageRequest {
  readonly count: number;
  /** The articles to read before the others. */
  readonly isFirst?: ((article: Entry) => boolean) | undefined;
  /** The URLs that already have an error, which their pages would only repeat. */
  readonly faultyUrls: ReadonlySet<string | undefined>;
  readonly baseline: readonly SiteFile[];
  /** Whether to look for articles that are not listed. */
  readonly findsUnlisted: boolean;
}

export interface PageReading extends PageRequest {
  readonly sites: readonly OpenSite[];
  readonly settings: Settings;
  readonly limit: LimitFunction;
  /** Reads a site's home page, once. */
  readonly homeOf: (site: OpenSite) => Promise<PageFacts | undefined>;
}
