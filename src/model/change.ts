import type { SiteFile } from "./site.js";
import type { Entry } from "./sitemap.js";

/** An article in a sitemap. `key` is what pairs it with its other version. */
export interface KeyedArticle {
  file: SiteFile;
  article: Entry;
  key: string;
}

/** The sitemaps and articles of one side of a change. */
export interface Side {
  sitemaps: SiteFile[];
  all: KeyedArticle[];
  articles: Map<string, KeyedArticle[]>;
  keyOf: (url: string) => string;
}

export interface Change {
  now: Side;
  before: Side;
  /** The source of a file's counterpart in the baseline, by its own source. */
  pairs: Map<string, string>;
  /** The sources of the baseline's sitemaps that the check would surely have found, had they stayed. */
  findable: Set<string>;
}
