import type { Settings } from "../../config/options.js";
import type { Change } from "../../model/change.js";
import type { Deployment } from "../../model/deployment.js";
import type { FaultDetails, WrittenIn } from "../../model/fault.js";
import type { Generator } from "../../model/generator.js";
import type { GoogleView } from "../../model/google.js";
import type { Document, Range } from "../../model/location.js";
import type { Pages } from "../../model/page.js";
import type { Severity } from "../../model/report.js";
import type { Site, SiteFile } from "../../model/site.js";
import type { Entry, ParsedSitemap } from "../../model/sitemap.js";
import type { Message } from "../../shared/message.js";

export type ReportFault = (fault: FaultDetails) => void;

/** For a rule that sees several files, and so must say which. What it learns from another file is never a repair. */
export type ReportFaultIn = (fault: FaultDetails & { in: Document | SiteFile; repair?: never }) => void;

export interface Context {
  settings: Settings;
}

export interface FileContext extends Context {
  file: SiteFile;
  deployment: Deployment;
}

interface RunFacts {
  sitemaps: SiteFile[];
}

/** A generator whose code the pull request changes. */
export interface ChangedGenerator {
  generator: Generator;
  /** The source of the changed file: the generator's own, or else that of a file which it imports. */
  changed: string;
}

/** Checks are pure: they see no disk, network or clock. A rule without one has only faults that the reader finds. */
export interface Rule {
  id: string;
  severity: Severity;
  /** A headline for readers who do not know XML. */
  title: string;
  /**
   * `never-known`: a fault counts as new even if the baseline has it too.
   * `serving`: the rule depends on how a site is served, so a fault that a preview or a folder lacks is not "fixed".
   */
  inBaseline?: "never-known" | "serving";
  /** It finds a pattern, and needs this many articles for that. With fewer, an old fault is not "fixed". */
  fewestArticles?: number;
  /** A function is asked once for each cause in a sitemap. `isInMostPages`: most of the pages read have the fault. */
  writtenIn?: WrittenIn | ((cause: { element: string; isInMostPages: boolean }) => WrittenIn);
  /** It finds old articles. `--fix` removes them, and a baseline excuses any that it lists too. */
  isAboutAge?: true;
  /** Its findings say why a file was not read. */
  explainsUnread?: boolean;
  /** Words to put before the message of each fault that the reader found for this rule. */
  messagePrefix?: (file: SiteFile) => Message;
  /** Looks at one news sitemap or index. */
  file?: (sitemap: ParsedSitemap, report: ReportFault, context: FileContext) => void;
  /** Looks at how the files of one deployment link to each other. */
  site?: (site: Site, report: ReportFaultIn, context: Context) => void;
  /** Looks at all news sitemaps of the run. */
  run?: (facts: RunFacts, report: ReportFaultIn, context: Context) => void;
  /** Looks at the article pages that were read. */
  pages?: (pages: Pages, report: ReportFaultIn, context: Context) => void;
  /** Looks at what Search Console says of production. */
  google?: (view: GoogleView, report: ReportFaultIn, context: Context) => void;
  /** Looks at changed generators that today's articles do not test. */
  untried?: (changes: ChangedGenerator[], report: ReportFaultIn, facts: RunFacts) => void;
  /** Looks at the difference from the baseline. */
  change?: (change: Change, report: ReportFaultIn, context: Context) => void;
}

export type ValueFault = Omit<FaultDetails, "at"> | undefined;

/** Makes a `file` check that looks at one value of one entry at a time. */
export function eachValue(
  fields: ("loc" | "name" | "language" | "title")[],
  check: (text: string, entry: Entry, context: FileContext) => ValueFault,
): NonNullable<Rule["file"]> {
  return ({ entries }, report, context) => {
    for (const entry of entries) {
      for (const field of fields) {
        const at = entry[field];
        const fault = at && check(at.text, entry, context);
        if (fault) report({ at, ...fault });
      }
    }
  };
}

/** Where the root element of a file starts. */
export const rootOf = ({ sitemap }: SiteFile): Range | undefined => sitemap && { offset: sitemap.offset };
