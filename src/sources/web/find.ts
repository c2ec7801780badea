// From the URLs that the user gave to the deployments behind them.
import { setTimeout as sleep } from "node:timers/promises";
import type { Dispatcher } from "undici";
import { groupBy } from "../../shared/collections.js";
import { GateError } from "../../shared/errors.js";
import { folderOf, pathOf } from "../../shared/paths.js";
import { withoutCredentials } from "../../shared/hosts.js";
import type { Run } from "../run.js";
import { basicCredentials } from "../../shared/secrets.js";
import type { Site } from "../../model/site.js";
import { contentOf } from "../../sitemap/read.js";
import { quotePath } from "../../shared/text.js";
import { discover, type Wanted } from "./discover.js";
import { Http, openDispatcher } from "./http.js";
import { placeAt, Web } from "./web.js";

const LONGEST_PAUSE = 5000;

function parseTarget(target: string): URL {
  const url = URL.parse(target);
  if (!url)
    throw new GateError(
      `${quotePath(withoutCredentials(target))} is not a valid URL. A password in it must be percent-encoded.`,
    );
  return url;
}

function webAt(url: URL, base: string, dispatcher: Dispatcher, { settings, onRequest }: Run): Web {
  const credentials = basicCredentials(url);
  const given = [...groupBy(settings.headers, ([name]) => name)].map(([name, lines]): [string, string] => [
    name,
    lines.map(([, value]) => value).join(name === "cookie" ? "; " : ", "),
  ]);
  const headers = { ...(credentials && { authorization: `Basic ${credentials}` }), ...Object.fromEntries(given) };
  return new Web(
    url.origin,
    base,
    new Http(dispatcher, { origin: url.origin, base, headers }, settings),
    settings,
    onRequest,
  );
}

async function namesSite(url: URL, web: Web): Promise<boolean> {
  if (url.search || /\.(?:xml|gz)$/i.test(url.pathname)) return false;
  if (url.pathname.endsWith("/")) return true;
  const answer = await web.load(placeAt(url.origin, url.pathname), { mostBytes: 1 << 14 });
  // A site's own path need not answer.
  return answer.failure ? answer.failure.kind === "absent" : contentOf(answer.body.bytes).root === "html";
}

/** The folder of a named index that lists nothing in it: probably a preview's, whose index was written for the root. */
function foreignFolderOf({ indexes }: Site): string | undefined {
  const { place, links = [] } = indexes.find(({ roles }) => roles.has("named")) ?? {};
  const folder = place ? folderOf(place.path) : "/";
  const isForeign =
    links.length > 0 &&
    links.every(({ target }) => target.place.origin === place?.origin && !target.place.path.startsWith(folder));
  return isForeign ? folder : undefined;
}

async function discoverDeployment(
  webUnder: (base: string) => Web,
  base: string,
  wanted: Wanted,
  run: Run,
): Promise<Site> {
  const site = await discover(webUnder(base), wanted, run);
  const folder = wanted.isSite ? undefined : foreignFolderOf(site);
  if (folder === undefined) return site;
  const confined = await discover(webUnder(folder), wanted, run);
  if (hasAnswered(confined)) return confined;
  const note = `The index lists only files outside its folder, and they were read from there. If ${quotePath(folder)} is a preview, name that as the site.`;
  return { ...site, notes: [...site.notes, note] };
}

async function findOnce(urls: URL[], dispatcher: Dispatcher, run: Run): Promise<Site[]> {
  const targets = [];
  for (const url of urls) {
    const isSite = await namesSite(url, webAt(url, "/", dispatcher, run));
    targets.push({ url, isSite, base: isSite ? url.pathname.replace(/\/?(?:(?<=\/)index\.\w+)?$/, "/") : "/" });
  }
  const sites = [];
  for (const group of groupBy(targets, ({ url, base }) => url.origin + base).values()) {
    const { url, base } = group.find((target) => basicCredentials(target.url)) ?? group[0];
    const paths = group.filter(({ isSite }) => !isSite).map(({ url }) => pathOf(url));
    const wanted = { paths, isSite: paths.length < group.length };
    sites.push(await discoverDeployment((under) => webAt(url, under, dispatcher, run), base, wanted, run));
  }
  return sites;
}

const hasAnswered = ({ sitemaps }: Site): boolean =>
  sitemaps.some(({ kind }) => kind === "news") &&
  sitemaps.every(({ kind, roles }) => kind === "news" || !roles.has("named"));

export async function findOnWeb(targets: string[], run: Run): Promise<Site[]> {
  const urls = targets.map(parseTarget);
  const deadline = Date.now() + run.settings.wait * 1000;
  const dispatcher = openDispatcher(run.settings);
  run.cleanUps.push(() => dispatcher.destroy());
  for (let pause = 500; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    const sites = await findOnce(urls, dispatcher, run);
    const left = deadline - Date.now();
    if (left <= 0 || sites.every(hasAnswered)) return sites;
    await sleep(Math.min(pause, left));
  }
}
