import type { Deployment, Destination, Failure } from "./deployment.js";
import type { Site, SiteFile } from "./site.js";
import type { AddressedEntry } from "./sitemap.js";
import type { Message } from "../shared/message.js";

/** What a page states about itself. */
export interface PageFacts {
  /** The meta tag that keeps it out of Google News. */
  readonly noindexMeta: string | undefined;
  readonly canonical: string | undefined;
  readonly language: string | undefined;
  /** The dates in JSON-LD, and those in meta tags. */
  readonly published: string[][];
  readonly modified: string[];
  /** JSON-LD headlines first, then `og:title` and `h1`. */
  readonly titles: string[];
  /** What its JSON-LD calls it. */
  readonly type: "news" | "article" | "listing" | undefined;
  /** The RSS and Atom feeds that it links to. */
  readonly feeds: string[];
}

/** What came of asking for a page. It has one of `facts`, `redirect`, `failure` and `skipped`. */
export interface PageAnswer {
  readonly facts?: PageFacts;
  /** Its X-Robots-Tag, if that keeps it out of Google News. */
  readonly noindexHeader?: string | undefined;
  /** `to` is written as on the public site. `hasMoved`: the redirect is permanent, and the page there agrees with it. */
  readonly redirect?: { to: string; hasMoved: boolean };
  readonly failure?: Failure;
  /** Why nothing can be said of it. */
  readonly skipped?: Message;
}

/** The page of a listed article. */
export interface Page extends PageAnswer {
  readonly file: SiteFile;
  readonly article: AddressedEntry;
  readonly place: Destination;
  readonly deployment: Deployment;
}

/** A recent article that is in no news sitemap. */
export interface UnlistedArticle {
  readonly site: Site;
  readonly url: string;
  /** As its page or the baseline writes it. */
  readonly date: string;
  readonly foundIn: "the baseline" | "a feed" | "an ordinary sitemap";
  /** The listed URL that has its headline, and did not lead to an article. */
  readonly listedAs?: string | undefined;
}

export interface Pages {
  readonly listed: readonly Page[];
  readonly unlisted: readonly UnlistedArticle[];
  /** The deployments where the home page and every page read have a `noindex` tag, as is usual before release. */
  readonly noindexEverywhere: ReadonlySet<Deployment>;
}
