// What discovery finds: the sitemaps of a deployment, and how they lead to each other.
import type { Misjoin } from "../shared/misjoins.js";
import type { Deployment, Failure } from "./deployment.js";
import type { Document, Place, Range } from "./location.js";
import type { Content, Entry, Sitemap } from "./sitemap.js";

/** A URL in an index or a robots.txt. */
export interface Mention extends Range {
  url: string;
}

export interface Link extends Mention {
  target: SiteFile;
  /** The URL as written, if it was put together wrongly. `url` is then the one that was meant. */
  misjoined?: (Misjoin & { url: string }) | undefined;
}

/**
 * How a file was come by. A `routed` one is a guess that a generator's path backs. A `quiet` one is an ordinary sitemap
 * that has the news on other days. A `surveyed` one is read only to learn what it lists; those files are just `mentioned`.
 */
export type Role = "named" | "searched" | "listed" | "guessed" | "routed" | "quiet" | "surveyed" | "mentioned";

export interface SiteFile extends Place {
  roles: Set<Role>;
  /** `broken`: it answered, but not as a sitemap. `other`: a sitemap without news. */
  kind: "unexamined" | "news" | "index" | "other" | "template" | "broken" | "failed";
  /** `news` is a word of a link to it, or of the name of the index that has the link. */
  isListedAsNews: boolean;
  /** The first link to it. */
  listedAs?: string;
  /** A news sitemap that it lists as a page, though it is no index. */
  listedAsPage?: string | undefined;
  /** The URL that answered, after any redirects. */
  servedFrom?: URL | undefined;
  content?: Content;
  failure?: Failure | undefined;
  links: Link[];
  /** Set once the file has been validated. */
  sitemap?: Sitemap | undefined;
}

/** The line of a robots.txt that disallows a path. */
export interface Block extends Range {
  line: number;
  pattern: string;
}

export interface Robots extends Place, Document {
  /** It failed in a way that makes Google stay away. */
  failure?: Failure | undefined;
  links: Link[];
  /** The news sitemaps and indexes that it has a say in. */
  governed: SiteFile[];
  /** The origin of the articles that it has a say in. */
  articleOrigin: string | undefined;
  blockOf: (path: string, crawler: "Googlebot" | "Googlebot-News") => Block | undefined;
  /** The line by which Googlebot-News's own group disallows the whole site. */
  newsBan?: Block | undefined;
  /** Sitemaps that are named only under a key that Google does not read. */
  unreadLines?: (Mention & { key: string })[];
}

export interface Skipped {
  source: string;
  reason: string;
  isTemplate?: boolean;
}

export interface Site {
  deployment: Deployment;
  /** The news sitemaps, also those that could not be read. */
  sitemaps: SiteFile[];
  /** The indexes that are named or lead to a news sitemap. */
  indexes: SiteFile[];
  robots: Robots[];
  /** The sitemaps without news. */
  others: SiteFile[];
  skipped: Skipped[];
  /** How many listed files were not read far enough to tell what they are. */
  unexamined: number;
}

export const wasRead = ({ sitemap }: SiteFile): boolean => sitemap !== undefined && sitemap.kind !== "unread";

export const articlesOf = ({ sitemap }: SiteFile): Entry[] => sitemap?.articles ?? [];

export const targetsOf = ({ links }: { links: readonly Link[] }): SiteFile[] => links.map(({ target }) => target);

/** The files that these links lead to, directly or through indexes. */
export function reachedFrom(links: readonly Link[]): Set<SiteFile> {
  const reached = new Set(targetsOf({ links }));
  for (const file of reached) for (const { target } of file.links) reached.add(target);
  return reached;
}

export const checkedFilesOf = (sites: Site[]): SiteFile[] =>
  sites.flatMap(({ indexes, sitemaps }) => [...indexes, ...sitemaps]);

export const listsOf = ({ indexes, robots }: Site): (SiteFile | Robots)[] => [...indexes, ...robots];
