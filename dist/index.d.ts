export type Severity = "error" | "warning" | "notice";

/** The line that a person must edit, when that is not in the sitemap itself. */
export interface WrittenAt {
  /** Relative to the workspace, and to the checkout, as GitHub wants it. */
  source: string;
  path: string;
  line: number;
  excerpt: string;
  /** `content`: an article's own file. */
  kind: "generator" | "content";
}

export interface Finding {
  rule: string;
  severity: Severity;
  /** With `rule`, names the cause. Empty when the finding concerns a whole file. */
  element: string;
  message: string;
  source: string;
  /** The path of `source` in its checkout, if git tracks it. */
  path?: string | undefined;
  line?: number | undefined;
  column?: number | undefined;
  excerpt?: string | undefined;
  /** In place of `excerpt`, where a server's own messages may be in it. It is for the log, and not for the public. */
  printed?: string | undefined;
  article?: string | undefined;
  fix?: string | undefined;
  known: boolean;
  writtenAt?: WrittenAt | undefined;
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
  findings: [Finding, ...Finding[]];
}

export interface SitemapRow {
  source: string;
  /** False when it could not be fetched or parsed. */
  read: boolean;
  articles: number;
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
  error?: string | undefined;
  engine?: string | undefined;
  now: string;
  /** Occurrences, without the known ones. */
  counts: { articles: number; errors: number; warnings: number; notices: number };
  notes: string[];
  sitemaps: SitemapRow[];
  indexes: string[];
  skipped: { source: string; reason: string }[];
  /** New ones first. */
  causes: Cause[];
  baseline?:
    { source: string; known: number; fixed: Omit<Cause, "known" | "blocks" | "sources" | "findings">[] } | undefined;
  /** The file of options, and what in it turns a check off or down. */
  config?: { source: string; loosened: string[] } | undefined;
  /** How many findings `ignore` dropped. */
  ignored?: number | undefined;
  repairs?: Repair[] | undefined;
  pages?: { compared: number; skipped: number } | undefined;
  searchConsole?: GoogleRow[] | undefined;
}

/** As it is printed and stored: with all findings in one list. */
export interface JsonReport extends Omit<Report, "causes"> {
  causes: Omit<Cause, "findings">[];
  findings: Finding[];
}

export type RuleId = "sitemap-unreachable" | "index-nested" | "loc-duplicate" | "gzip-invalid" | "file-too-large" | "encoding-not-utf8" | "xml-malformed" | "xml-leading-whitespace" | "xml-doctype" | "not-a-sitemap" | "namespace-invalid" | "element-missing" | "element-unexpected" | "element-duplicate" | "too-many-urls" | "loc-invalid" | "loc-dev-host" | "loc-wrong-origin" | "loc-cross-origin" | "loc-out-of-scope" | "text-placeholder" | "news-entries-alike" | "loc-misjoined" | "loc-untidy" | "text-garbled" | "date-invalid" | "news-not-pruned" | "news-stale" | "news-language-invalid" | "news-language-form" | "news-name-mismatch" | "news-name-form" | "news-name-varies" | "news-too-many" | "news-too-few" | "news-frozen" | "news-near-limit" | "news-none" | "news-unchecked" | "sitemap-empty" | "baseline-sitemap-gone" | "baseline-articles-dropped" | "baseline-date-changed" | "robots-blocks-sitemap" | "robots-blocks-news" | "robots-blocks-all" | "robots-blocks-article" | "robots-invalid" | "robots-not-listed" | "article-unreachable" | "article-noindex" | "article-not-canonical" | "article-date-mismatch" | "article-title-mismatch" | "article-language-mismatch" | "article-not-listed" | "google-sitemap-errors" | "google-sitemap-unread" | "google-article-not-indexed" | "google-unavailable" | "date-future" | "news-dates-generated" | "sitemap-dated-name" | "news-title-extra" | "loc-unescaped" | "text-double-escaped" | "value-invalid" | "element-order" | "image-invalid" | "video-invalid" | "hreflang-invalid" | "news-deprecated-tag" | "news-legacy-value";

export interface Options {
  /** The folder that paths are relative to. By default the current one. */
  workspace?: string;
  /** Files, folders, globs, sitemap URLs or site URLs to check. Without any, the workspace is searched. */
  "sitemaps"?: string | readonly string[] | undefined;
  /** Globs to leave out of a search, relative to the workspace. */
  "exclude"?: string | readonly string[] | undefined;
  /** The public origins that `<loc>` may use, such as `https://www.example.com`. */
  "site"?: string | readonly string[] | undefined;
  /** The exact names allowed in `<news:name>`. */
  "publication-name"?: string | readonly string[] | undefined;
  /** Fewer articles than this, over all sitemaps, is an error. */
  "min-articles"?: number | undefined;
  /** A rule's severity, as `rule-id: level` or `rule-id=level`. The levels are `off`, `notice`, `warning` and `error`. */
  "rules"?: { [Id in RuleId]?: "off" | "error" | "warning" | "notice" } | string | readonly string[] | undefined;
  /** The least severity that fails the check: `error`, `warning` or `never`. */
  "fail-on"?: "error" | "warning" | "never" | undefined;
  /** The ISO 8601 instant to judge dates against, instead of the clock. */
  "now"?: string | Date | undefined;
  /** A request header, as `Name: value`. It is sent only to the origin of a URL in `sitemaps`, and a value of 8 or more characters is masked in all that the gate writes. In a workflow, take it from `secrets`: the runner prints inputs before the gate starts. */
  "headers"?: Record<string, string> | string | readonly string[] | undefined;
  /** A further `host` or `host:port` that links and redirects may lead to. */
  "allow-hosts"?: string | readonly string[] | undefined;
  /** Seconds for one request, its body included. */
  "timeout"?: number | undefined;
  /** Seconds to keep repeating discovery at a URL, 404s included, until robots.txt and the news sitemaps answer. */
  "wait"?: number | undefined;
  /** A folder, file, sitemap URL or site URL with the version to compare with. Faults that it has too do not block. */
  "baseline"?: string | undefined;
  /** How many of the newest articles to read and compare with their entries. */
  "check-articles"?: number | undefined;
  /** A shell command that serves the site, with `PORT` set. The gate runs it, checks the server and stops it. An item of `sitemaps` that begins with `/` is then a path on it. */
  "start"?: string | undefined;
  /** A newest article older than this many hours, or none, is an error. */
  "max-age"?: number | undefined;
  /** An OAuth access token with the `webmasters.readonly` scope. On production, the gate then asks Search Console about the sitemaps and the newest articles. */
  "search-console-token"?: string | undefined;
  /** `rule-id GLOB` drops that rule's findings whose article URL or source matches the glob. */
  "ignore"?: string | readonly string[] | undefined;
  /** A YAML file of options. Without it, `news-sitemap-gate.yml` or `.yaml` is read if it is there. */
  "config"?: string | undefined;
  /** A file to write a report to, creating folders: `.sarif` is SARIF, `.xml` JUnit, and any other JSON. */
  "report-file"?: string | readonly string[] | undefined;
}

/** Finds and checks news sitemaps, as the command does. Whatever stands in the way of a verdict is the result `error`. */
export function check(options?: Options): Promise<JsonReport>;

/** Checks one sitemap. It reads no file of options unless `config` names one. */
export function checkSitemap(xml: string | Uint8Array, options?: Options): Promise<JsonReport>;
