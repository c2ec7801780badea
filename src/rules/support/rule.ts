import type { Change } from "../../model/change.js";
import type { Settings } from "../../config/options.js";
import type { Page } from "../../model/page.js";
import type { Place, Site, SiteFile } from "../../model/site.js";
import type { Element, Entry, ParsedSitemap, Violation } from "../../model/sitemap.js";
import { labelOf } from "../../model/sitemap.js";

export const SEVERITIES = ["error", "warning", "notice"] as const;

export type Severity = (typeof SEVERITIES)[number];

/** The file that a fault is in. Without `text`, or without an offset, the fault has no line. */
export interface Origin {
  source: string;
  text?: string | undefined;
}

/** What a rule has to say. With the rule's id, `element` names the cause that reports group by. */
export interface Flagged {
  element: string;
  message: string;
  offset?: number | undefined;
  article?: string | undefined;
  /** The source of the sitemap that it concerns, if it is in another file. */
  about?: string | undefined;
  /** The corrected value alone, and never a guess. */
  fix?: string | undefined;
}

export interface Fault extends Flagged {
  rule: string;
  origin: Origin;
}

export interface Context {
  settings: Settings;
  /** Lets a rule stand back where another one reports the same cause, unless that one is off. */
  isOn: (rule: string) => boolean;
}

export interface FileContext extends Context {
  place: Place;
}

export type Flag = (fault: Flagged) => void;

export type FlagIn = (origin: Origin, fault: Flagged) => void;

/** Checks are pure: they see no disk, network or clock. */
export interface Rule {
  id: string;
  severity: Severity;
  /** Who says so. */
  basis: "Google" | "Protocol" | "XML" | "Schema" | "Option" | "Ours";
  /** A headline for readers who do not know XML. */
  title: string;
  /** Looks at one news sitemap or index. */
  file?: (sitemap: ParsedSitemap, flag: Flag, context: FileContext) => void;
  /** Looks at how the files of one deployment hang together. */
  site?: (site: Site, flag: FlagIn, context: Context) => void;
  /** Looks at all news sitemaps of the run. */
  run?: (sitemaps: SiteFile[], flag: FlagIn, context: Context) => void;
  /** Looks at the article pages that were read. */
  pages?: (pages: Page[], flag: FlagIn, context: Context) => void;
  /** Looks at the difference from the baseline. */
  change?: (change: Change, flag: FlagIn, context: Context) => void;
}

export const causeOf = ({ rule, element }: Fault): string => `${rule} ${element}`;

export const byOffset = (a: Fault, b: Fault): number => (a.offset ?? 0) - (b.offset ?? 0);

export const originOf = ({ place, sitemap }: SiteFile): Origin => ({ source: place.source, text: sitemap?.text });

export const faultAt = (element: Element, entry: Pick<Entry, "label">, message: string, fix?: string): Flagged => ({
  element: element.name,
  offset: element.offset,
  article: entry.label,
  message,
  fix,
});

/** As `faultAt`, for an entry known by its element. */
export const faultIn = (entry: Element | undefined, element: Element, message: string, fix?: string): Flagged =>
  faultAt(element, { label: labelOf(entry) }, message, fix);

export const faultFrom = ({ element, entry }: Violation, message: string, fix?: string): Flagged =>
  faultIn(entry, element, message, fix);

/** The values of this element that the schema refused, other than blank ones. */
export const refusedValues = ({ violations }: ParsedSitemap, name: string): Violation[] =>
  violations.filter(({ kind, element }) => kind === "value" && element.name === name && element.text !== "");
