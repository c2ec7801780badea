// What discovery finds: the sitemaps of one deployment, and how they lead to each other.
import type { Fault } from "./rules/rule.js";
import type { Sitemap } from "./sitemap/model.js";

export interface Place {
  /** A URL, or a path relative to the workspace. */
  source: string;
  /** The path, with any query, of a URL; the path below the folder searched, of a file. */
  path: string;
  /** Only a URL has one. */
  origin?: string;
}

export interface Failure {
  /** Continues a sentence that begins with the file's name, and gives a remedy if there is one. */
  reason: string;
  kind: "absent" | "denied" | "redirected" | "broken";
}

export interface Link {
  url: string;
  offset: number;
  target: SiteFile;
}

export interface SiteFile {
  place: Place;
  /** How it was come by. `surveyed`: read only to learn what it lists. */
  roles: Set<"named" | "searched" | "listed" | "guessed" | "surveyed">;
  /** `broken`: it answered, but not as a sitemap. `other`: a sitemap without news. */
  kind: "unexamined" | "news" | "index" | "other" | "template" | "broken" | "failed";
  /** A link to it has `news` as a word of its path. */
  isListedAsNews: boolean;
  sitemap?: Sitemap;
  failure?: Failure;
  /** What the rules for a single file found. */
  faults: Fault[];
  links: Link[];
}

export interface Skipped {
  source: string;
  reason: string;
}

export interface Site {
  /** The news sitemaps, also those that could not be read. */
  sitemaps: SiteFile[];
  /** The indexes that are named or lead to a news sitemap. */
  indexes: SiteFile[];
  skipped: Skipped[];
  /** What a reader of the verdict should know. */
  notes: string[];
}

export const wasRead = ({ sitemap }: SiteFile): boolean => sitemap !== undefined && sitemap.kind !== "unread";

export const articlesOf = ({ sitemap }: SiteFile): Sitemap["articles"] => sitemap?.articles ?? [];

/** The files that these links lead to, directly or through indexes. */
export function reachedFrom(links: readonly Link[]): Set<SiteFile> {
  const reached = new Set(links.map(({ target }) => target));
  for (const file of reached) for (const { target } of file.links) reached.add(target);
  return reached;
}
