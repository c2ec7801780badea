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

export type RuleId = "sitemap-unreachable" | "index-nested" | "loc-duplicate" | "gzip-invalid" | "file-too-large" | "encoding-not-utf8" | "xml-malformed" | "xml-leading-whitespace" | "xml-doctype" | "not-a-sitemap" | "namespace-invalid" | "element-missing" | "element-unexpected" | "element-duplicate" | "too-many-urls" | "loc-invalid" | "loc-dev-host" | "loc-wrong-origin" | "loc-cross-origin" | "loc-out-of-scope" | "text-placeholder" | "news-entries-alike" | "loc-misjoined" | "loc-untidy" | "text-garbled" | "date-invalid" | "news-not-pruned" | "news-stale" | "news-language-invalid" | "news-language-form" | "news-name-mismatch" | "news-name-form" | "news-name-varies" | "news-too-many" | "news-too-few" | "news-frozen" | "news-near-limit" | "news-none" | "news-unchecked" | "sitemap-empty" | "rehearsal-differs" | "rehearsal-cut-off" | "baseline-sitemap-gone" | "baseline-articles-dropped" | "baseline-date-changed" | "robots-blocks-sitemap" | "robots-blocks-news" | "robots-blocks-all" | "robots-blocks-article" | "robots-invalid" | "robots-not-listed" | "news-articles-missing" | "article-not-listed" | "news-not-canonical" | "article-not-canonical" | "article-unreachable" | "article-noindex" | "article-is-listing" | "article-date-mismatch" | "article-title-mismatch" | "article-language-mismatch" | "google-sitemap-errors" | "google-sitemap-unread" | "google-article-not-indexed" | "google-unavailable" | "date-future" | "news-dates-generated" | "sitemap-dated-name" | "news-title-extra" | "loc-unescaped" | "text-double-escaped" | "value-invalid" | "element-order" | "image-invalid" | "video-invalid" | "hreflang-invalid" | "news-deprecated-tag" | "news-legacy-value";

/** Text, bytes, or a Response. */
export type Sitemap = string | Uint8Array | { status: number; arrayBuffer(): Promise<ArrayBuffer> };

export interface Options {
  /** The folder that paths are relative to. By default the current one. */
  workspace?: string;
  /** Files, folders, globs, sitemap URLs or site URLs to check. Without any, the workspace is searched. */
  "sitemaps"?: string | readonly string[] | undefined;
  /** Globs to leave out of a search, relative to the workspace. */
  "exclude"?: string | readonly string[] | undefined;
  /** Your site's public address, which each `<loc>` must use, such as `https://www.example.com`. */
  "site"?: string | readonly string[] | undefined;
  /** The exact names allowed in `<news:name>`. */
  "publication-name"?: string | readonly string[] | undefined;
  /** Fewer articles than this, over all sitemaps, is an error. */
  "min-articles"?: number | undefined;
  /** A rule's severity, as `rule-id: level` or `rule-id=level`. The levels are `off`, `notice`, `warning` and `error`. */
  "rules"?: { [Id in RuleId]?: "off" | "error" | "warning" | "notice" } | string | readonly string[] | undefined;
  /** The lowest severity that fails the check: `error`, `warning` or `never`. */
  "fail-on"?: "error" | "warning" | "never" | undefined;
  /** Judge dates as if it were this time, such as `2026-03-10T12:00:00Z`. */
  "now"?: string | Date | undefined;
  /** A request header, as `Name: value`. It goes only to the origin of a URL in `sitemaps`, or to the started server. A value of 8 or more characters is masked in all output, except in standard headers that hold no secret, such as `User-Agent`. In a workflow, take it from `secrets`: the runner prints inputs before the gate starts. */
  "headers"?: Record<string, string> | string | readonly string[] | undefined;
  /** Another `host` or `host:port` that links and redirects may lead to. */
  "allow-hosts"?: string | readonly string[] | undefined;
  /** Seconds for one request, its body included. */
  "timeout"?: number | undefined;
  /** Seconds to wait for a site that is still starting. The gate tries again, also after a 404, until robots.txt and the news sitemaps answer. */
  "wait"?: number | undefined;
  /** The version before the change: a folder, a file, a sitemap URL or a site URL. Faults that it has too do not block. */
  "baseline"?: string | undefined;
  /** How many article pages to compare with the sitemap. The default is 20, if the site has pages. `0` reads none. If you give a number, every absent page is an error. */
  "check-articles"?: number | undefined;
  /** A shell command that serves the site, with `PORT` set. The gate runs it, checks the server and stops it. An item of `sitemaps` that begins with `/` is then a path on it. */
  "start"?: string | undefined;
  /** A shell command that builds or seeds the site. The gate runs it on a copy of the workspace with test articles, and checks that copy. It must never deploy, or touch a production database. */
  "rehearse"?: string | undefined;
  /** It is an error if the newest article is older than this many hours, or if there is none. */
  "max-age"?: number | undefined;
  /** An OAuth access token with the `webmasters.readonly` scope. On production, the gate then asks Search Console about the sitemaps and the newest articles. */
  "search-console-token"?: string | undefined;
  /** Turns a rule off for the articles or files that match a glob, as `rule-id GLOB`. */
  "ignore"?: string | readonly string[] | undefined;
  /** A YAML file of options. Without it, `news-sitemap-gate.yml` or `.yaml` is read if it is there. */
  "config"?: string | undefined;
  /** A file for the report. `.sarif` gives SARIF, `.xml` JUnit, and any other ending JSON. Missing folders are created. */
  "report-file"?: string | readonly string[] | undefined;
}

/** Finds and checks news sitemaps, as the command does. Whatever stands in the way of a verdict is the result `error`. */
export function check(options?: Options): Promise<JsonReport>;

/** Checks one sitemap. It reads no file of options unless `config` names one. */
export function checkSitemap(xml: Sitemap, options?: Options): Promise<JsonReport>;

/** Calls `render` with three test articles, and checks that the sitemap which it gives shows them as they went in. */
export function rehearse(
  render: (articles: TestArticle[], now: Date) => Sitemap | Promise<Sitemap>,
  options?: Options,
): Promise<JsonReport>;
