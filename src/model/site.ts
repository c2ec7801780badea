// What discovery finds: the sitemaps of one deployment, and how they lead to each other.
import { commonest } from "../shared/collections.js";
import { LIMITS } from "../shared/limits.js";
import type { Fault } from "../rules/support/rule.js";
import type { Defect, Sitemap } from "./sitemap.js";
import type { Root } from "../sitemap/sniff.js";
import type { Store } from "../sources/store.js";
import { digits } from "../shared/text.js";

export interface Place {
  /** A URL, or a path relative to the workspace. */
  source: string;
  /** The path, with any query, of a URL; the path below the folder searched, of a file. */
  path: string;
  /** Only a URL has one. */
  origin?: string;
  /** The origin and the path that answered, after any redirects. */
  servedFrom?: string | undefined;
  servedAs?: string | undefined;
}

export interface Failure {
  /** Continues a sentence that begins with the file's name, and gives a remedy if there is one. */
  reason: string;
  kind: "absent" | "denied" | "redirected" | "broken";
  status?: number;
  /** Where a redirect that was not followed leads. */
  location?: string;
}

/** A URL in an index or a robots.txt. */
export interface Mention {
  url: string;
  offset: number;
}

export interface Link extends Mention {
  target: SiteFile;
}

/** How a file was come by. A `surveyed` one is read only to learn what it lists; those files are just `mentioned`. */
export type Role = "named" | "searched" | "listed" | "guessed" | "surveyed" | "mentioned";

export interface SiteFile {
  place: Place;
  roles: Set<Role>;
  /** `broken`: it answered, but not as a sitemap. `other`: a sitemap without news. */
  kind: "unexamined" | "news" | "index" | "other" | "template" | "broken" | "failed";
  /** A link to it has `news` as a word of its path. */
  isListedAsNews: boolean;
  /** The first link to it. Its path is the one that Google asks for. */
  listedAs?: { url: string; origin: string | undefined; path: string };
  root?: Root;
  sitemap?: Sitemap;
  failure?: Failure;
  /** What the rules for a single file found. */
  faults: Fault[];
  links: Link[];
}

/** The line of a robots.txt that disallows a path. */
export interface Block {
  line: number;
  offset: number;
  pattern: string;
}

export interface Robots extends Place {
  text: string;
  /** It failed in a way that makes Google stay away. */
  failure?: Failure | undefined;
  /** Whether it is the released site's. Without `site`, and in local files, nobody can tell. */
  stage: "production" | "preview" | "unknown";
  links: Link[];
  /** The news sitemaps that it governs. */
  sitemaps: { file: SiteFile; path: string }[];
  /** The origin whose articles it governs. */
  articleOrigin: string | undefined;
  blockOf: (path: string, crawler: "Googlebot" | "Googlebot-News") => Block | undefined;
}

export interface Skipped {
  source: string;
  reason: string;
}

export interface Site {
  store: Store;
  /** What the paths of its files start with: nothing on disk, and the site's own path at a URL. */
  base: string;
  isPreview: boolean;
  /** Whether a sitemap at this path below a folder or site would be found, or is left out by a glob or by `exclude`. */
  covers: (path: string) => boolean;
  /** The news sitemaps, also those that could not be read. */
  sitemaps: SiteFile[];
  /** The indexes that are named or lead to a news sitemap. */
  indexes: SiteFile[];
  robots: Robots[];
  skipped: Skipped[];
  /** What a reader of the verdict should know. */
  notes: string[];
  /** Why this deployment cannot pass, whatever else does. */
  obstacle?: string | undefined;
  /** The failed request that may be why it shows no sitemap. */
  failure?: Failure | undefined;
}

export const wasRead = ({ sitemap }: SiteFile): boolean => sitemap !== undefined && sitemap.kind !== "unread";

export const articlesOf = ({ sitemap }: SiteFile): Sitemap["articles"] => sitemap?.articles ?? [];

/** The origin that most articles have. */
export const articleOriginOf = (files: SiteFile[]): string | undefined =>
  commonest(files.flatMap(articlesOf).flatMap(({ address }) => address?.origin ?? []));

/** The files that these links lead to, directly or through indexes. */
export function reachedFrom(links: readonly Link[]): Set<SiteFile> {
  const reached = new Set(links.map(({ target }) => target));
  for (const file of reached) for (const { target } of file.links) reached.add(target);
  return reached;
}

/** It lies outside what the user asked about. */
export const isPassedBy = ({ roles }: SiteFile): boolean =>
  [...roles].every((role) => role === "surveyed" || role === "mentioned");

/** Why a part of it, or all, went unchecked. */
export function shortfallOf({ sitemap }: SiteFile): Pick<Defect, "kind" | "message"> | undefined {
  if (sitemap?.surplusEntries)
    return { kind: "limit", message: `It has more than the limit of ${digits(LIMITS.entries)} entries.` };
  return sitemap?.kind === "unread" ? sitemap.defects.at(-1) : undefined;
}

export const checkedFilesOf = (sites: Site[]): SiteFile[] =>
  sites.flatMap(({ indexes, sitemaps }) => [...indexes, ...sitemaps]);

export const TEMPLATE = "unrendered template";

/** A timeout or a broken connection, of which each further one would cost as long. */
export const isUnanswered = (failure: Failure | undefined): boolean => failure?.kind === "broken" && !failure.status;
