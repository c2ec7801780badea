// Does the work of later steps while the sitemaps are on their way. Those steps meet any failure again, and report it.
import { setTimeout as sleep } from "node:timers/promises";
import { pagesToRead } from "../../config/options.js";
import type { Run } from "../../config/run.js";
import type { Answer, Load } from "../../io/load.js";
import type { SiteFile } from "../../model/site.js";
import { LIMITS } from "../../shared/limits.js";
import { readAhead } from "../../sitemap/read-ahead.js";
import { loadEngine } from "../../sitemap/schema/engine.js";
import { feedsOf, readHomePage } from "../pages/shown.js";
import { selectFiles } from "../select.js";
import type { WebDeployment } from "./deployment.js";

type Open = (deployment: WebDeployment) => Load;

/** Work blocks the process, so the requests that were just made get this long to leave. */
const SENDING_MS = 20;
/** Past this many bytes of sitemaps, a run holds only one tree of elements at a time. */
const MOST_BYTES_AHEAD = 2 * 2 ** 20;

/** Loads the code for sitemaps and pages, and parses those of `files` that are likely to be judged. */
export function workAhead(files: readonly SiteFile[], { settings, budget }: Run): void {
  async function work(): Promise<void> {
    await sleep(SENDING_MS);
    const [engine] = await Promise.all([loadEngine(), pagesToRead(settings) && import("../../pages/facts.js")]);
    for (const { kind, content, foundBy } of budget.keptBytes < MOST_BYTES_AHEAD ? files : [])
      if (content && (kind === "news" || kind === "index") && foundBy !== "unrequested") readAhead(content, engine);
  }
  work().catch(() => undefined);
}

/** Asks for the home page and its feeds now. What it returns is `open`, but with those answers in store. */
export function askAhead(open: Open, presumed: WebDeployment, { settings }: Run): Open {
  const answers = new Map<string, Promise<Answer>>();
  const load: Load = async (place, readLimit) => {
    const asked = answers.get(place.source) ?? open(presumed)(place, readLimit);
    answers.set(place.source, asked);
    const answer = await asked;
    // A later step may ask for the URL that a redirect led to.
    if (!answer.failure && answer.url) answers.set(answer.url.href, Promise.resolve({ ...answer, isTemporary: false }));
    return answer;
  };
  async function ask(): Promise<void> {
    // The request for robots.txt goes first.
    await sleep(0);
    const site = { ...selectFiles([], presumed), robots: [], isWhole: true, load };
    const { facts } = await readHomePage(site, new URL(presumed.root), settings.now);
    const feeds = feedsOf(site, facts ? [facts] : []);
    await Promise.all(feeds.map((place) => load(place, { maxBytes: LIMITS.pageBytes })));
    if (feeds.length) await import("../../pages/feed.js");
  }
  ask().catch(() => undefined);
  return (deployment) => async (place, readLimit) => {
    // The home page that was asked for may yet redirect to this one.
    if (place.path === "/") await answers.get(presumed.root);
    const answer = readLimit.maxBytes === LIMITS.pageBytes ? await answers.get(place.source) : undefined;
    // The deployment may allow a redirect that the presumed one refused.
    return answer && answer.failure?.kind !== "redirected" ? answer : open(deployment)(place, readLimit);
  };
}
