// The JSON report, from which every other report is made. docs/reports.md describes its fields.
// It imports nothing, because it is shipped as the library's types.

export type Severity = "error" | "warning" | "notice";

export interface SourceFile {
  /** Relative to the workspace, and to the checkout, as GitHub wants it. */
  source: string;
  path: string;
}

/** The code that selects the articles, where the wrong ones are listed. No single line of it is known to be the cause. */
export interface SelectedBy {
  generator: SourceFile;
  /** The other files of that code that the pull request changes: what the generator imports, and a route that calls it. */
  changed: SourceFile[];
}

/** The line that a person must edit, when that is not in the sitemap itself. */
export interface WrittenAt extends SourceFile {
  line: number;
  excerpt: string;
  /** `content`: an article's own file. */
  kind: "generator" | "content";
}

/** A sentence with its quoted values kept apart. In JSON it is a string. */
type Sentence = string | { readonly quoted: string } | { readonly parts: readonly Sentence[] };

/** A fault as it is printed, with its severity and its position. */
export interface Finding<Text = string> {
  rule: string;
  severity: Severity;
  /** With `rule`, names the cause. Empty when the finding concerns a whole file. */
  element: string;
  message: Text;
  source: string;
  /** The path of `source` in its checkout, if git tracks it. */
  path?: string | undefined;
  line?: number | undefined;
  column?: number | undefined;
  /** It concerns the whole file, so its position and excerpt are not the place of the fault. */
  wholeFile?: true | undefined;
  excerpt?: string | undefined;
  /** In place of `excerpt`, where a server's own messages may be in it. It is for the log, and not for the public. */
  printed?: string | undefined;
  article?: string | undefined;
  /** The URLs of the articles that a finding of a whole file is about. */
  articles?: string[] | undefined;
  fix?: string | undefined;
  known: boolean;
  writtenAt?: WrittenAt | undefined;
  selectedBy?: SelectedBy | undefined;
}

export interface Cause {
  rule: string;
  severity: Severity;
  element: string;
  title: string;
  known: boolean;
  /** It is new, and at or above `fail-on`. */
  blocks: boolean;
  /** True even where `findings` is cut short. */
  count: number;
  /** How many files it is in. */
  sources: number;
  /** The rule of another cause, which people are shown for both. */
  partOf?: string | undefined;
  findings: [Finding<Sentence>, ...Finding<Sentence>[]];
}

export interface SitemapRow {
  source: string;
  /** False when it could not be fetched or parsed. */
  read: boolean;
  articles: number;
  /** How many articles the same sitemap has in the baseline. */
  baseline?: number | undefined;
  newest?: string | undefined;
  oldest?: string | undefined;
}

/** What Search Console says of one news sitemap. */
export interface GoogleRow {
  source: string;
  property: string;
  submitted: boolean;
  /** The index through which it is submitted. */
  index?: string | undefined;
  pending?: boolean | undefined;
  errors?: number | undefined;
  lastRead?: string | undefined;
  inspected: number;
  indexed: number;
  /** The median, from publication to the last crawl. */
  minutesToCrawl?: number | undefined;
}

/** An article that a rehearsal adds. The times are ISO 8601, in UTC. */
export interface TestArticle {
  readonly slug: string;
  readonly title: string;
  readonly published: string;
  readonly modified: string;
}

/** What `--fix` did to a file. */
export interface Repair {
  source: string;
  corrected: number;
  pruned: number;
  /** Each value before and after. An article that was pruned has its URL, and no `to`. */
  changes: { from: string; to?: string | undefined }[];
}

export interface Report {
  version: 1;
  result: "pass" | "fail" | "error";
  /** Why there is no verdict. */
  error?: Sentence | undefined;
  engine?: string | undefined;
  now: string;
  /** Occurrences, without the known ones. */
  counts: { articles: number; errors: number; warnings: number; notices: number };
  /** What was checked, and what was not. */
  checks: Sentence[];
  notes: Sentence[];
  sitemaps: SitemapRow[];
  indexes: string[];
  /** The origins of the servers that the gate started. */
  servers?: string[] | undefined;
  skipped: { source: string; reason: Sentence }[];
  /** New ones first. */
  causes: Cause[];
  baseline?:
    { source: string; known: number; fixed: Omit<Cause, "known" | "blocks" | "sources" | "findings">[] } | undefined;
  /** The file of options, and what in it turns a check off or down. */
  config?: { source: string; loosened: string[] } | undefined;
  /** How many findings `ignore` dropped. */
  ignored?: number | undefined;
  repairs?: Repair[] | undefined;
  /** After a rehearsal: how many test articles the sitemaps list. They count nowhere else. */
  rehearsal?: { listed: number } | undefined;
  /** Whether a listed page was read, the site's recent articles were known, and a headline had `&` or `<`. */
  checked: { urls: boolean; completeness: boolean; escaping: boolean };
  pages?: { compared: number; skipped: number } | undefined;
  searchConsole?: GoogleRow[] | undefined;
}

/** As it is printed and stored: with all findings in one list. */
export interface JsonReport extends Omit<Report, "error" | "checks" | "notes" | "skipped" | "causes"> {
  /** Why there is no verdict. */
  error?: string | undefined;
  checks: string[];
  notes: string[];
  skipped: { source: string; reason: string }[];
  causes: Omit<Cause, "findings">[];
  findings: Finding[];
}
