import type { Moment } from "../shared/dates.js";
import type { ReadingFault } from "./fault.js";
import type { Range } from "./location.js";

export interface Element {
  /** `loc`, `news:title`, `image:loc`: the usual prefix, whichever the file uses. `FOREIGN` in other namespaces. */
  readonly name: string;
  /** The name as written. */
  readonly tag: string;
  /** Where its `<` is in the text. */
  readonly offset: number;
  /** Just past its last `>`. */
  end: number;
  /** Trimmed, with references and CDATA resolved. In an element that has children: its first stray text. */
  text: string;
  /** Where stray text starts. */
  textOffset: number;
  children: Element[];
  /** `href`, `hreflang`, and the first that has no prefix. A foreign element keeps none. */
  readonly attributes: Record<string, string> | undefined;
  /** Its value is already reported, so other rules leave it alone. */
  refused: boolean;
}

export const FOREIGN = "#foreign";

/** A usable absolute URL. */
export interface Address {
  origin: string;
  /** Path and query. */
  path: string;
}

/** One `url` of a sitemap or one `sitemap` of an index. A field is absent when it is missing or refused. */
export interface Entry {
  offset: number;
  end: number;
  /** The text of `loc`, valid or not. Findings name the entry by it. */
  label: string | undefined;
  loc: Element | undefined;
  address: Address | undefined;
  lastmod: Element | undefined;
  /** Its news block, which makes it an article. */
  news: Range | undefined;
  name: Element | undefined;
  language: Element | undefined;
  title: Element | undefined;
  date: Element | undefined;
  published: Moment | undefined;
}

export type AddressedEntry = Entry & { loc: Element; address: Address };

export const isAddressed = (entry: Entry): entry is AddressedEntry => entry.address !== undefined;

export type Root = "urlset" | "sitemapindex" | "empty" | "html" | "rss" | "atom" | "urls" | "json" | "text" | "xml";

/** A file's text, and what can be said of it without parsing. */
export interface Content {
  /** Blank for a file that is not to be validated or shown. */
  text: string;
  root: Root;
  firstTag: string;
  isUtf8: boolean;
  hasEntries: boolean;
  hasNews: boolean;
  declaresNews: boolean;
  /** The URLs of its first few articles. */
  articleUrls: string[];
  /** The URLs without news that changed in the last two days. Looked for only when pages are to be read. */
  recentUrls?: string[];
  /** Why the text is incomplete. */
  fault: ReadingFault | undefined;
}

/** What is kept of a file once the rules for a single file have run. */
export interface Sitemap {
  /** `unread`: a fault stopped the reading. */
  kind: "urlset" | "sitemapindex" | "unread";
  /** The faults in its bytes, syntax and namespaces. */
  fileFaults: ReadingFault[];
  /** Where the root element starts. */
  offset: number;
  /** After the `file` hook most of their fields are getters, which a spread does not copy. */
  articles: Entry[];
  /** In a rehearsal, the test articles are moved here from `articles` after the `file` hook. */
  testArticles?: Entry[];
  /** Every entry has a news block. */
  hasOnlyArticles?: boolean;
  /** Entries past the protocol's limit: counted, not checked. */
  surplusEntries: number;
}

export interface ParsedSitemap extends Sitemap {
  entries: Entry[];
  /** The elements behind `entries`, in the same order. */
  entryElements: Element[];
  /** It holds no element that the schemas describe. */
  isEmpty: boolean;
  schemaFaults: ReadingFault[];
  /** The elements whose value the schema does not allow. */
  refusedValues: Element[];
}

export function childOf(parent: Element | undefined, name: string): Element | undefined {
  if (parent) for (const child of parent.children) if (child.name === name) return child;
  return undefined;
}

export const localName = (name: string): string => name.slice(name.indexOf(":") + 1);

/** `news`, `image`, `video`, `xhtml`, or `core` for the sitemap protocol's own elements. */
export const familyOf = (name: string): string => (name.includes(":") ? name.slice(0, name.indexOf(":")) : "core");

/** The entry that holds this offset. `entries` are in the order of the text. */
export function entryAt(entries: readonly Entry[], offset: number): Entry | undefined {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((entries[middle]?.end ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  const entry = entries[low];
  return entry && entry.offset <= offset ? entry : undefined;
}

export function findDescendant(element: Element, test: (element: Element) => boolean): Element | undefined {
  for (const child of element.children) {
    const found = test(child) ? child : findDescendant(child, test);
    if (found) return found;
  }
  return undefined;
}
