import type { Deployment, Failure } from "./deployment.js";
import type { Place } from "./location.js";
import type { SiteFile } from "./site.js";
import type { AddressedEntry } from "./sitemap.js";

/** What a page states about itself. */
export interface PageFacts {
  /** The meta tag that keeps it out of Google News. */
  noindexMeta: string | undefined;
  canonical: string | undefined;
  language: string | undefined;
  /** The dates in JSON-LD, and those in meta tags. */
  published: string[][];
  modified: string[];
  /** JSON-LD headlines first, then `og:title` and `h1`. */
  titles: string[];
  /** Its JSON-LD calls it a NewsArticle. */
  isNews: boolean;
}

/** An article's page. It has one of `facts`, `redirectsTo`, `failure` and `skipped`. */
export interface Page {
  file: SiteFile;
  article: AddressedEntry;
  place: Place;
  deployment: Deployment;
  facts?: PageFacts;
  /** Its X-Robots-Tag, if that keeps it out of Google News. */
  noindexHeader?: string | undefined;
  /** As the public site would write it. */
  redirectsTo?: string;
  failure?: Failure;
  /** Why nothing can be said of it. */
  skipped?: string;
}

/** A page that changed lately and is in no news sitemap. `file` is the one that would list it. */
export interface UnlistedPage extends Pick<Page, "file" | "facts" | "noindexHeader" | "deployment"> {
  url: string;
}

export interface Pages {
  listed: Page[];
  unlisted: UnlistedPage[];
}
