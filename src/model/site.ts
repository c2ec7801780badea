// What discovery finds: the sitemaps of a deployment, and how they lead to each other.
import { memoize } from "../shared/collections.js";
import type { Message } from "../shared/message.js";
import type { Misjoin } from "../shared/misjoins.js";
import type { Deployment, Failure } from "./deployment.js";
import type { Document, Place, Range } from "./location.js";
import type { Content, Entry, Sitemap } from "./sitemap.js";

/** A sitemap's URL in an index or a robots.txt. */
export interface Link extends Range {
  readonly url: string;
  /** The source of that index or robots.txt. */
  readonly list: string;
  readonly target: SiteFile;
  /** The URL as written, if it was put together wrongly. `url` is then the one that was meant. */
  readonly misjoined?: (Misjoin & { url: string }) | undefined;
}

/** Why the gate looks at a file. */
export interface Reasons {
  /** The strongest reason. `unrequested`: a list names it, but the user asked about other files, so it is not judged. */
  readonly foundBy: "unrequested" | "guess" | "search" | "list" | "name";
  /** The first link to it. */
  readonly listedAs?: string | undefined;
  /** `news` is a word of a link to it, or of the name of the index that has the link. */
  readonly isListedAsNews?: boolean | undefined;
  /** Every list that names it says that it has not changed for two days. */
  readonly isListedAsOld?: boolean | undefined;
  /** It is known to hold the news, even if it has none today: a generator writes it, or `--fix` has just pruned it. */
  readonly isKnownAsNews?: boolean | undefined;
  /** It has no news tags, so it is the news sitemap only if the site's pages show that there is no recent article. */
  readonly needsQuietDay?: boolean | undefined;
}

/** What reading a file showed. With neither `content` nor `failure`, it was not read far enough to tell. */
export interface Reading {
  /** `other`: a sitemap or a feed without news. `unknown`: it was not read, or did not answer as a sitemap. */
  readonly kind: "news" | "index" | "other" | "template" | "unknown";
  readonly content?: Content | undefined;
  readonly failure?: Failure | undefined;
  /** The URL that answered, after any redirects. */
  readonly servedFrom?: URL | undefined;
  /** How long a cache has kept the answer, by its Age header, in milliseconds. */
  readonly cacheAge?: number | undefined;
  /** A news sitemap that it lists as a page, though it is no index. */
  readonly listedAsPage?: string | undefined;
}

export interface SiteFile extends Place, Reasons, Reading {
  readonly links: readonly Link[];
  /** Present once the file has been validated. */
  readonly sitemap?: Sitemap | undefined;
}

/** The line of a robots.txt that disallows a path. */
export interface Block extends Range {
  readonly line: number;
  readonly pattern: string;
}

export interface Robots extends Place, Document {
  /** It failed in a way that makes Google stay away. */
  readonly failure?: Failure | undefined;
  readonly links: readonly Link[];
  /** The news sitemaps and indexes that it applies to. */
  readonly governed: readonly SiteFile[];
  /** The origin of the articles that it applies to. */
  readonly articleOrigin: string | undefined;
  readonly blockOf: (path: string, crawler: "Googlebot" | "Googlebot-News") => Block | undefined;
  /** The line by which Googlebot-News's own group disallows the whole site. */
  readonly newsBan?: Block | undefined;
  /** Sitemaps that are named only under a key that Google does not read. */
  readonly unreadLines?: { key: string; url: string; offset: number }[];
}

/** The reason for skipping a template, which is no fault of reading. */
export const UNRENDERED = "unrendered template";

export interface Site {
  readonly deployment: Deployment;
  /** The news sitemaps, also those that could not be read. */
  readonly sitemaps: readonly SiteFile[];
  /** The indexes that are named or lead to a news sitemap. */
  readonly indexes: readonly SiteFile[];
  readonly robots: readonly Robots[];
  /** The sitemaps without news. */
  readonly others: readonly SiteFile[];
  readonly skipped: readonly { source: string; reason: Message }[];
  /** How many listed files were not read far enough to tell what they are. */
  readonly unexamined: number;
  /** The user asked about all of it, and left out none of its news sitemaps. */
  readonly isWhole: boolean;
}

export const wasRead = ({ sitemap }: SiteFile): boolean => sitemap !== undefined && sitemap.kind !== "unread";

/** What Next.js prerendered with the status 404 is there, and is at fault. */
export const isPresent = ({ failure }: Reading): boolean => failure?.kind !== "absent" || failure.status !== undefined;

export const isNamed = ({ foundBy }: Reasons): boolean => foundBy === "name";

export const articlesOf = ({ sitemap }: SiteFile): Entry[] => sitemap?.articles ?? [];

export const testArticlesOf = ({ sitemap }: SiteFile): Entry[] => sitemap?.testArticles ?? [];

export const allArticlesOf = (file: SiteFile): Entry[] => [...articlesOf(file), ...testArticlesOf(file)];

export const needsEscaping = ({ title }: Entry): boolean => /[&<]/.test(title?.text ?? "");

export const targetsOf = ({ links }: { links: readonly Link[] }): SiteFile[] => links.map(({ target }) => target);

/** The files that these links lead to, directly or through indexes. */
export function reachedFrom(links: readonly Link[]): Set<SiteFile> {
  const reached = new Set(targetsOf({ links }));
  for (const file of reached) for (const { target } of file.links) reached.add(target);
  return reached;
}

export const checkedFilesOf = (sites: readonly Site[]): SiteFile[] =>
  sites.flatMap(({ indexes, sitemaps }) => [...indexes, ...sitemaps]);

export const listsOf = ({ indexes, robots }: Site): (SiteFile | Robots)[] => [...indexes, ...robots];

/** A copy of a site whose files have further facts. Its links lead to the new files. */
export function addToFiles<S extends Site>(site: S, factsOf: (file: SiteFile) => Partial<SiteFile> | undefined): S {
  const copies: [SiteFile, { links: Link[] }][] = [];
  const copyOf = memoize((file: SiteFile): SiteFile => {
    const fileCopy = { ...file, ...factsOf(file), links: [] };
    copies.push([file, fileCopy]);
    return fileCopy;
  });
  const linksOf = ({ links }: SiteFile | Robots): Link[] =>
    links.map((link) => ({ ...link, target: copyOf(link.target) }));
  const copy = {
    ...site,
    sitemaps: site.sitemaps.map(copyOf),
    indexes: site.indexes.map(copyOf),
    robots: site.robots.map((robots) => ({ ...robots, links: linksOf(robots), governed: robots.governed.map(copyOf) })),
  };
  // Indexes may list each other, so links are filled in last. The loop also visits the files that it adds.
  for (const [file, fileCopy] of copies) fileCopy.links = linksOf(file);
  return copy;
}
