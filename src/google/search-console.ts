// Asks Search Console about the news sitemaps and the newest articles. It only reads.
import pLimit from "p-limit";
import * as v from "valibot";
import type { GoogleView, Inspection, Submission } from "../model/google.js";
import { articlesOf, reachedFrom, type Site, type SiteFile, wasRead } from "../model/site.js";
import { type AddressedEntry, isAddressed } from "../model/sitemap.js";
import { memoize, uniqueBy } from "../shared/collections.js";
import { HOUR, momentOf } from "../shared/dates.js";
import { GateError } from "../shared/errors.js";
import { type Message, quote, quotePath, say } from "../shared/message.js";
import type { Run } from "../config/run.js";
import { isLoopback } from "../shared/hosts.js";
import { isSuccess } from "../io/http/exchange.js";
import { Http } from "../io/http/client.js";

/** A property gets 2,000 inspections a day, which leaves room for a run every quarter of an hour. */
const MAX_INSPECTIONS = 10;
const PARALLEL_INSPECTIONS = 3;
/** A younger article is not inspected, because Google may not have seen it yet. */
const TIME_TO_INDEX = 2 * HOUR;
const READ_LIMIT = { maxBytes: 1 << 25 };
/** The API's reference has the first spelling, and its discovery document the second. */
const UNVERIFIED = ["siteUnverifiedUser", "SITE_UNVERIFIED_USER"];

// Google leaves out empty lists and default values, and writes counts as strings.
const text = v.optional(v.string());
const time = v.optional(
  v.pipe(
    v.string(),
    v.regex(/^\d{4}-\d\d-\d\d(?:T[\d:.+Z-]+)?$/),
    v.check((value) => momentOf(value) !== undefined),
  ),
);
const SITES = v.object({
  siteEntry: v.optional(v.array(v.object({ siteUrl: v.string(), permissionLevel: text })), []),
});
const SITEMAP = v.object({
  path: v.string(),
  isSitemapsIndex: v.optional(v.boolean(), false),
  isPending: v.optional(v.boolean(), false),
  errors: v.pipe(v.optional(v.string(), "0"), v.digits(), v.transform(Number)),
  lastSubmitted: time,
  lastDownloaded: time,
});
const SITEMAPS = v.object({ sitemap: v.optional(v.array(SITEMAP), []) });
const INSPECTION = v.object({
  inspectionResult: v.object({
    indexStatusResult: v.object({ verdict: text, coverageState: text, lastCrawlTime: time }),
  }),
});
const ERROR_ANSWER = v.object({ error: v.object({ message: v.string() }) });

type ListedSitemap = v.InferOutput<typeof SITEMAP>;

const ADVICE: Partial<Record<number, Message>> = {
  401: "The token is wrong or has expired. Get a new one in each run.",
  403: say`Enable the Search Console API in the Google Cloud project, give the token the "webmasters.readonly" scope, and add its account to the property.`,
  429: "A quota is used up. Run the check less often: a property gets 2,000 inspections a day, from all tools together.",
};

/** It becomes a finding, and does not stop the run. */
class SearchConsoleError extends GateError {}

const statusError = (status: number, detail?: string): SearchConsoleError =>
  new SearchConsoleError(
    say`Search Console answered ${status}${detail ? say`, ${quote(detail, 300)}` : ""}. ${ADVICE[status] ?? "Try again later."}`,
  );

function parseJson<S extends v.GenericSchema>(schema: S, bytes: Buffer): v.InferOutput<S> | undefined {
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), bytes.toString());
  return result.success ? result.output : undefined;
}

/** Tests may replace the API with a server on loopback. Any other host is ignored, because it would get the token. */
export function apiOrigin(testOrigin = ""): string {
  const url = URL.parse(testOrigin);
  return url && isLoopback(url.hostname) ? url.origin : "https://searchconsole.googleapis.com";
}

/** The property that covers a URL: the longest matching URL prefix, or else the longest matching domain. */
function propertyFor(url: string, properties: string[]): string | undefined {
  const { href, hostname } = new URL(url);
  const longest = properties.toSorted((a, b) => b.length - a.length);
  return (
    longest.find((each) => href.startsWith(URL.parse(each)?.href ?? each)) ??
    longest.find((each) => `.${hostname}`.endsWith(each.replace(/^sc-domain:/, ".")))
  );
}

const isSameFile = ({ source, servedFrom, listedAs }: SiteFile, { path }: ListedSitemap): boolean =>
  [source, servedFrom?.href, listedAs].includes(URL.parse(path)?.href ?? path);

/** Sends one request to the API. With `json` it is a POST. */
type Ask = <S extends v.GenericSchema>(schema: S, path: string, json?: object) => Promise<v.InferOutput<S>>;

function connect(http: Http, token: string, onRequest: Run["onRequest"]): Ask {
  const origin = apiOrigin(process.env.SEARCH_CONSOLE_API_URL);
  const headers = { authorization: `Bearer ${token}` };
  return async (schema, path, json) => {
    onRequest(origin + path);
    const reply = await http.send(new URL(origin + path), { readLimit: READ_LIMIT, headers, json });
    if (reply.failure) {
      const { status, reason } = reply.failure;
      throw status ? statusError(status) : new SearchConsoleError(say`Search Console ${reason}`);
    }
    if (!isSuccess(reply.status))
      throw statusError(reply.status, parseJson(ERROR_ANSWER, reply.body.bytes)?.error.message);
    const answer = parseJson(schema, reply.body.bytes);
    if (!answer)
      throw new SearchConsoleError("Search Console's answer does not have the documented form. Try again later.");
    return answer;
  };
}

/** What Search Console knows of a sitemap that was submitted directly, or through an index. */
async function findSubmission(
  file: SiteFile,
  site: Site,
  property: string,
  listAt: (path: string) => Promise<ListedSitemap[]>,
): Promise<Submission | undefined> {
  const list = `/webmasters/v3/sites/${encodeURIComponent(property)}/sitemaps`;
  const submitted = await listAt(list);
  const own = submitted.find((each) => isSameFile(file, each));
  if (own) return own;
  const parents = site.indexes.filter(({ links }) => reachedFrom(links).has(file));
  const known = submitted.filter((each) => parents.some((parent) => isSameFile(parent, each)));
  // A sitemap that the user named may be in an index that the gate never saw.
  for (const { path } of known.length ? known : submitted.filter((each) => each.isSitemapsIndex)) {
    const children = await listAt(`${list}?sitemapIndex=${encodeURIComponent(path)}`);
    const child = children.find((each) => isSameFile(file, each));
    if (child) return { ...child, index: path };
  }
  const [index] = known;
  const isAlone = parents.every(({ links }) => links.length === 1);
  return index && { ...index, index: index.path, isShared: !isAlone };
}

function newestArticles(files: SiteFile[], now: number): { file: SiteFile; article: AddressedEntry }[] {
  const oldEnough = files
    .flatMap((file) =>
      articlesOf(file)
        .filter(isAddressed)
        .map((article) => ({ file, article, at: article.published?.latest ?? Infinity })),
    )
    .filter(({ at }) => at < now - TIME_TO_INDEX)
    .sort((a, b) => b.at - a.at);
  return uniqueBy(oldEnough, ({ article }) => article.loc.text).slice(0, MAX_INSPECTIONS);
}

/** Stops at the first error from the API, and returns the results so far together with that problem. */
export async function askGoogle(sites: Site[], token: string, { settings, onRequest }: Run): Promise<GoogleView> {
  const view: GoogleView = { sitemaps: [], inspections: [] };
  const found = sites.flatMap((site) => site.sitemaps.filter(wasRead).map((file) => ({ site, file })));
  const sitemaps = uniqueBy(found, ({ file }) => file.source);
  const [first] = sitemaps;
  if (!first) return view;
  const noteProblem = (file: SiteFile, message: Message): void => {
    view.problem ??= { file, message };
  };
  const noPropertyMessage = (url: string): Message =>
    say`The token's account has no verified Search Console property that covers ${quotePath(url)}. Add the account as a user of one.`;
  const http = new Http(settings.timeout);
  const ask = connect(http, token, onRequest);
  // The API has no paging.
  const listAt = memoize(async (path: string) => (await ask(SITEMAPS, path)).sitemap);
  const limit = pLimit(PARALLEL_INSPECTIONS);
  const inspections: (Inspection | undefined)[] = [];
  try {
    const properties = (await ask(SITES, "/webmasters/v3/sites")).siteEntry
      .filter(({ permissionLevel = "" }) => !UNVERIFIED.includes(permissionLevel))
      .map(({ siteUrl }) => siteUrl);
    for (const { site, file } of sitemaps) {
      const url = file.servedFrom?.href ?? file.source;
      // A sitemap on another host is submitted to the property of its articles.
      const property = propertyFor(url, properties) ?? propertyFor(site.deployment.publicOrigin ?? url, properties);
      if (property)
        view.sitemaps.push({ file, property, submission: await findSubmission(file, site, property, listAt) });
      else noteProblem(file, noPropertyMessage(url));
    }
    const files = sitemaps.map(({ file }) => file);
    await limit.map(newestArticles(files, settings.now), async ({ file, article }, place) => {
      const url = article.address.origin + article.address.path;
      const property = propertyFor(url, properties);
      if (!property) return noteProblem(file, noPropertyMessage(url));
      const answer = await ask(INSPECTION, "/v1/urlInspection/index:inspect", {
        siteUrl: property,
        inspectionUrl: url,
      });
      const { verdict, coverageState: state, lastCrawlTime: lastCrawled } = answer.inspectionResult.indexStatusResult;
      if (!verdict || verdict === "VERDICT_UNSPECIFIED")
        return noteProblem(file, say`Search Console has no verdict on ${quotePath(url)}. Try again later.`);
      inspections[place] = { file, article, isIndexed: ["PASS", "PARTIAL"].includes(verdict), state, lastCrawled };
    });
  } catch (error) {
    if (!(error instanceof SearchConsoleError)) throw error;
    view.problem = { file: first.file, message: error.reason };
  } finally {
    limit.clearQueue();
    http.close();
  }
  return { ...view, inspections: inspections.filter((each) => each !== undefined) };
}
