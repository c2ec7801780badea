import type { Moment } from "../shared/dates.js";
import type { Message } from "../shared/message.js";
import type { Deployment, Destination } from "./deployment.js";
import type { SiteFile } from "./site.js";
import type { AddressedEntry } from "./sitemap.js";

/** What a page states about itself. Its URLs are absolute. */
export interface PageFacts {
  /** The meta tag and the X-Robots-Tag that keep it out of Google News. */
  readonly noindexMeta: string | undefined;
  readonly noindexHeader: string | undefined;
  readonly canonical: string | undefined;
  /** Where an instant `meta refresh` leads. */
  readonly refresh: string | undefined;
  readonly language: string | undefined;
  /** The dates in JSON-LD, in meta tags and in microdata. */
  readonly published: string[][];
  readonly modified: string[];
  /** Headlines in structured data first, then `og:title` and `h1`. */
  readonly headlines: string[];
  /** The text of `<title>`. */
  readonly title: string | undefined;
  /** Its type at schema.org, such as `BlogPosting` or `CollectionPage`. Each kind of news is `NewsArticle`. */
  readonly type: string | undefined;
  readonly feeds: string[];
  readonly links: string[];
}

/** What a URL leads to. `facts` are those of the page that answered in the end. */
export type PageState = { readonly facts?: PageFacts | undefined } & (
  | { readonly state: "article" }
  /** `isDisputed`: the page that it redirects to names the first URL as its canonical one. */
  | { readonly state: "moved"; readonly to: string; readonly isRedirect: boolean; readonly isDisputed?: boolean }
  /** `foundAt`: another address, which has the article. */
  | { readonly state: "dead"; readonly reason: Message; readonly isServerFault?: boolean; readonly foundAt?: string }
  /** Nothing can be said of it. `isShared`: many articles get this one page. `isElsewhere`: the target lacks it. */
  | { readonly state: "walled"; readonly reason: Message; readonly isShared?: boolean; readonly isElsewhere?: boolean }
);

/** The page of a listed article. */
export type Page = PageState & {
  readonly file: SiteFile;
  readonly article: AddressedEntry;
  readonly place: Destination;
  readonly deployment: Deployment;
};

/** Where the site shows an article. It completes "It is …". */
export type ShownIn = "in the baseline" | "in a feed" | "on the home page" | "in an ordinary sitemap" | "in the build";

/** What a source says of an article. Only its page can confirm it. */
export interface ShownArticle {
  readonly url: string;
  readonly shownIn: ShownIn;
  /** When it was published. */
  readonly date?: string | undefined;
  readonly headline?: string | undefined;
}

/** A recent article that no news sitemap lists, whether or not it belongs in one. */
export interface RecentArticle {
  readonly url: string;
  readonly path: string;
  readonly facts: PageFacts;
  readonly shownIn: ShownIn;
  /** As it is written, and as a time. A date with no time or no zone is its whole day in UTC. */
  readonly date: string;
  readonly time: Moment;
  /** It says `NewsArticle`, or the baseline listed it. */
  readonly isNews: boolean;
  /** How many articles it stands for, where only a sample was read. */
  readonly weight: number;
}

/** The news sitemaps that answer for one part of a site, such as `/fr/`, beside that part's recent articles. */
export interface Edition {
  readonly files: readonly [SiteFile, ...SiteFile[]];
  /** The times of all that it lists, and how many of those are recent. */
  readonly listed: readonly Moment[];
  readonly recentCount: number;
  readonly missing: readonly RecentArticle[];
  /** Articles in a language or a folder that no sitemap is for. */
  readonly uncovered: readonly RecentArticle[];
  /** How many recent pages are unlisted, but in another folder or of another type than the listed ones. */
  readonly unlike: number;
}

/** The sitemaps beside the site's own pages. The rules and the report both read this one result. */
export interface Pages {
  readonly listed: readonly Page[];
  /** How many pages of test articles were found. Only those that are dead are among `listed`. */
  readonly testPages: number;
  /** None for a site that shows no dated article to compare with. */
  readonly editions: readonly Edition[];
  /** The deployments where the home page and every page read have a `noindex` tag, as is usual before release. */
  readonly noindexEverywhere: ReadonlySet<Deployment>;
}

export const countArticles = (articles: readonly RecentArticle[]): number =>
  // One find among thousands of pages may be chance, so the one that stands for most counts only for itself.
  Math.round(articles.reduce((sum, { weight }) => sum + weight, 1) - Math.max(1, ...articles.map((a) => a.weight)));
