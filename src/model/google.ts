// What Search Console says of production.
import { momentOf } from "../shared/dates.js";
import type { Message } from "../shared/message.js";
import { articlesOf, type SiteFile } from "./site.js";
import type { AddressedEntry } from "./sitemap.js";

export interface Submission {
  /** The submitted index that lists the sitemap, if it is not submitted by itself. */
  index?: string | undefined;
  /** Google has no record of the sitemap itself, so this is that of `index`, and the errors may be another file's. */
  isShared?: boolean;
  isPending: boolean;
  errors: number;
  lastSubmitted?: string | undefined;
  lastDownloaded?: string | undefined;
}

interface SitemapStatus {
  file: SiteFile;
  property: string;
  /** Absent if it is not submitted. */
  submission: Submission | undefined;
}

/** Search Console counts an empty sitemap as an error. An article that came out after Google's visit proves nothing. */
export function mayHaveBeenEmpty(file: SiteFile, { lastDownloaded = "" }: Submission): boolean {
  const articles = articlesOf(file);
  if (!articles.length) return !file.content?.hasEntries;
  const readAt = momentOf(lastDownloaded)?.earliest ?? Infinity;
  return !articles.some(({ published }) => published && published.latest <= readAt);
}

export interface Inspection {
  file: SiteFile;
  article: AddressedEntry;
  isIndexed: boolean;
  /** In Google's words. */
  state: string | undefined;
  lastCrawled: string | undefined;
}

export interface GoogleView {
  sitemaps: SitemapStatus[];
  inspections: Inspection[];
  /** Why something is missing above, with what to do. */
  problem?: { file: SiteFile; message: Message };
}
