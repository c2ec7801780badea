// From a URL that the user gave to the deployment behind it.
import { setTimeout as sleep } from "node:timers/promises";
import type { FindGenerators } from "../../model/generator.js";
import { isNamed, targetsOf } from "../../model/site.js";
import type { Found } from "../../model/survey.js";
import { groupBy } from "../../shared/collections.js";
import { GateError } from "../../shared/errors.js";
import { withoutCredentials } from "../../shared/hosts.js";
import { folderOf, pathOf } from "../../shared/paths.js";
import { basicCredentials } from "../../shared/secrets.js";
import { quotePath, say } from "../../shared/message.js";
import { contentOf } from "../../sitemap/sniff.js";
import type { Run } from "../../config/run.js";
import type { Load, OpenSite } from "../../io/load.js";
import { repositoryOf, type Scope } from "../disk/search.js";
import { askAhead, workAhead } from "./ahead.js";
import { placeAt, type WebDeployment, webDeployment } from "./deployment.js";
import { discover, type Discovery } from "./discover.js";
import { Http } from "../../io/http/client.js";
import { stopsGoogle } from "./robots.js";

const LONGEST_PAUSE = 5000;
/** Many sites have no robots.txt, or list files that are gone. Once the news sitemaps answer, those get this long. */
const GRACE = 10_000;

function headersFor(url: URL, { settings }: Run): Record<string, string> {
  const credentials = basicCredentials(url);
  const given = [...groupBy(settings.headers, ([name]) => name)].map(([name, lines]): [string, string] => [
    name,
    lines.map(([, value]) => value).join(name === "cookie" ? "; " : ", "),
  ]);
  return { ...(credentials && { authorization: `Basic ${credentials}` }), ...Object.fromEntries(given) };
}

async function namesSite({ origin, pathname, search }: URL, load: Load): Promise<boolean> {
  if (search || /\.(?:xml|gz)$/i.test(pathname)) return false;
  if (pathname === "/") return true;
  const answer = await load(placeAt(origin, pathname), { maxBytes: 1 << 14 });
  const isFolder = pathname.endsWith("/");
  // A site's own path need not answer.
  if (answer.failure) return isFolder || answer.failure.kind === "absent";
  const { root } = contentOf(answer.body.bytes);
  return isFolder ? root !== "urlset" && root !== "sitemapindex" : root === "html";
}

/** Of `/blog`, `/blog/` and `/blog/index.html` alike, it is `/blog/`. */
const asFolder = (path: string): string => path.replace(/\/?(?:(?<=\/)index\.\w+)?$/, "/");

async function discoverOnce(url: URL, http: Http, findGenerators: FindGenerators, run: Run): Promise<Discovery> {
  const { origin, pathname } = url;
  const server = origin === run.server?.origin ? run.server : undefined;
  const credentials = { origin, headers: headersFor(url, run) };
  let open =
    ({ refusal, isPublicName }: WebDeployment): Load =>
    ({ source }, readLimit) => {
      run.onRequest(source);
      return http.get({ url: source, readLimit, credentials, refusal, isPublicName });
    };
  const presumed = webDeployment({ server, origin, base: "/", path: undefined }, run.settings);
  const isSite = await namesSite(url, open(presumed));
  const base = isSite ? asFolder(pathname) : folderOf(pathname.replace(/(?<=.)\/$/, ""));
  // A server that is still starting may have another home page by the time that its sitemap is there.
  if (isSite && base === "/" && run.needsHomePage && !server && !run.settings.wait)
    open = askAhead(open, presumed, run);
  const wanted = { server, origin, base, path: isSite ? undefined : pathOf(url), findGenerators };
  let found = await discover(wanted, open, run);
  // What a server prints as its address may be a landing page, so its root goes first.
  for (const other of server?.isWholeSite ? server.bases : []) {
    if (found.site.sitemaps.some(({ kind, needsQuietDay }) => kind === "news" && !needsQuietDay)) break;
    const below = await discover({ ...wanted, base: other }, open, run);
    if (below.site.sitemaps.length || !found.site.sitemaps.length) found = below;
  }
  return found;
}

/** What is still worth waiting for: a news sitemap or a failing server, or just a list that is absent. */
function whatIsMissing({ site, robots }: Discovery): "sitemap" | "list" | undefined {
  const hasNamedFile = [...site.indexes, ...site.sitemaps].some(isNamed);
  const listed = hasNamedFile ? [] : site.robots.flatMap(targetsOf).filter(({ foundBy }) => foundBy === "list");
  if (!site.sitemaps.length || site.sitemaps.some(({ kind, needsQuietDay }) => kind !== "news" || needsQuietDay))
    return "sitemap";
  if ([robots, ...listed].some(({ failure }) => failure && stopsGoogle(failure))) return "sitemap";
  return !hasNamedFile && (!robots.rules || listed.some(({ failure }) => failure)) ? "list" : undefined;
}

export async function findOnWeb(target: string, scope: Scope, run: Run): Promise<Found<OpenSite>> {
  const url = URL.parse(target);
  if (!url)
    throw new GateError(
      say`${quotePath(withoutCredentials(target))} is not a valid URL. A password in it must be percent-encoded.`,
    );
  const findGenerators: FindGenerators = async () => (await repositoryOf(scope)).generatorsIn();
  workAhead([], run);
  const deadline = Date.now() + run.settings.wait * 1000;
  let graceEnd: number | undefined;
  for (let pause = 500; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    const restoreBudget = run.budget.mark();
    const http = new Http(run.settings.timeout);
    run.cleanUps.push(() => http.close());
    const found = await discoverOnce(url, http, findGenerators, run);
    const { site, doubts } = found;
    const missing = whatIsMissing(found);
    const end = missing === "list" ? Math.min(deadline, (graceEnd ??= Date.now() + GRACE)) : deadline;
    if (!missing || Date.now() >= end) return { sites: [site], doubts, findGenerators, wouldFind: () => true };
    restoreBudget();
    http.close();
    await sleep(Math.min(pause, end - Date.now()));
  }
}
