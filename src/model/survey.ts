import type { Doubt } from "./doubt.js";
import type { Fault } from "./fault.js";
import type { FindGenerators } from "./generator.js";
import type { GoogleView } from "./google.js";
import type { Pages } from "./page.js";
import type { Repair } from "./report.js";
import type { Site, SiteFile } from "./site.js";
import type { Message } from "../shared/message.js";

/** What one target stands for. A folder may hold several sites. */
export interface Found<S extends Site = Site> {
  readonly sites: S[];
  readonly doubts: Doubt[];
  /** The generators that may be behind these sites. */
  readonly findGenerators: FindGenerators;
  /** Whether a sitemap at this path below a folder or site would be found, or is left out by a glob or by `exclude`. */
  readonly wouldFind: (path: string) => boolean;
}

/** What the baseline adds, besides marking faults as known. */
export interface Comparison {
  readonly source: string;
  /** The baseline's faults that are gone. */
  readonly fixed: Fault[];
  readonly notes: Message[];
  readonly sites: Site[];
  /** The baseline's version of a sitemap, by the sitemap's source. */
  readonly versionOf: (source: string) => SiteFile | undefined;
}

/** What all targets stand for, once the rules have run. */
export interface Survey<S extends Site = Site> extends Found<S> {
  /** Each once, though several targets may lead to it. */
  readonly sitemaps: SiteFile[];
  readonly faults: Fault[];
  /** Present when article pages were read. */
  readonly pages?: Pages | undefined;
  /** Present when Search Console was asked. */
  readonly google?: GoogleView;
  /** Present when there is a baseline. */
  readonly comparison?: Comparison;
  /** Present after `--fix`. */
  readonly repairs?: Repair[];
}
