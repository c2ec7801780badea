// Says what one URL leads to: the article, a page that has moved, a dead one, or a wall.
import type { OpenSite } from "../../io/load.js";
import { type Destination, type Failure, isProduction } from "../../model/deployment.js";
import type { PageFacts, PageState } from "../../model/page.js";
import { isDevelopmentOrigin, isSameSite, isUrl } from "../../shared/hosts.js";
import { LIMITS } from "../../shared/limits.js";
import { quote, say } from "../../shared/message.js";
import { isHomePath, pageKeyOf, pathOf, percentDecoded, slugOf } from "../../shared/paths.js";

export interface WantedPage {
  readonly site: OpenSite;
  /** Its public address, and where that is read from. */
  readonly url: URL;
  readonly place: Destination;
}

/** Any other 4xx is sent by paywalls and firewalls too, and so is 503, which says nothing about what Google gets. */
const DEAD_STATUSES = [400, 404, 410, 414];
const SERVER_FAULT = /^5(?!03)/;
/** Firewalls send their bot check with this status, at times with no body. */
const ACCEPTED = 202;
const BEHIND_WALL: PageState = {
  state: "walled",
  reason: "redirects for now to another page, such as a paywall or a consent form.",
};

/** Of `https://pr-1.host.app`, it is `host.app`. */
const parentDomainOf = (origin: string): string => origin.slice(origin.indexOf(".") + 1);

/** A preview may write its own host and path into the sitemap or into its pages, and production's into the other. */
function asPublic(named: URL, { site, url, place }: WantedPage): URL {
  if (!place.origin || isProduction(site.deployment)) return named;
  if (isSameSite(named.origin, url.origin) && named.origin !== place.origin) return named;
  if (url.origin === place.origin) {
    // Another path on another host is another site's copy, even with the same slug.
    const paths = [pathOf(named), site.deployment.base + pathOf(named).slice(1)];
    const path = paths.find((each) => pageKeyOf(each.replace(/\?.*/, "")) === pageKeyOf(url.pathname));
    return path && named.origin !== url.origin ? new URL(url.origin + path) : named;
  }
  const isOnPreview =
    isDevelopmentOrigin(named.origin) ||
    isSameSite(named.origin, place.origin) ||
    parentDomainOf(named.origin) === parentDomainOf(place.origin);
  return isOnPreview ? new URL(url.origin + (pathOf(named) === place.path ? pathOf(url) : pathOf(named))) : named;
}

/** Undefined for the wanted URL itself, however it is spelt. */
function otherUrl(link: string | undefined, wanted: WantedPage): URL | undefined {
  const spelt = (url: URL): string => url.origin + percentDecoded(pathOf(url)).normalize();
  const named = link && isUrl(link) ? asPublic(new URL(link), wanted) : undefined;
  return named && spelt(named) !== spelt(wanted.url) ? named : undefined;
}

function stateAt(facts: PageFacts, wanted: WantedPage): PageState {
  const to = otherUrl(facts.canonical, wanted)?.href;
  return to ? { state: "moved", to, isRedirect: false, facts } : { state: "article", facts };
}

/** A login, a consent form or a bot check keeps the way back in its query, whatever kind of redirect leads to it. */
const leadsBack = (to: URL, { url }: WantedPage): boolean =>
  url.pathname !== "/" && percentDecoded(to.search).includes(percentDecoded(url.pathname));

function stateAfterRedirect(to: URL, isTemporary: boolean, wanted: WantedPage, facts?: PageFacts): PageState {
  const { site, url } = wanted;
  const isHome = (each: URL): boolean => isHomePath(pathOf(each), site.deployment.base);
  if (leadsBack(to, wanted)) return BEHIND_WALL;
  if (isHome(to) && !isHome(url) && isSameSite(to.origin, url.origin))
    return { state: "dead", reason: "redirects to the home page." };
  if (!isTemporary) {
    const isDisputed = facts?.canonical !== undefined && !otherUrl(facts.canonical, wanted);
    return { state: "moved", to: to.href, isRedirect: true, isDisputed, facts };
  }
  if (facts && pageKeyOf(to.pathname).includes(slugOf(url.pathname))) return stateAt(facts, wanted);
  return BEHIND_WALL;
}

function stateAfterFailure(failure: Failure, wanted: WantedPage): PageState {
  const { kind, status = 0, location, reason, isLoop, isDown, isTemporary = false } = failure;
  const { site, url, place } = wanted;
  const to = location === undefined ? null : URL.parse(location, url.href);
  if (to && leadsBack(to, wanted)) return BEHIND_WALL;
  // A preview that sends a page on to production says nothing about the page.
  if (to && isUrl(to.href) && (pathOf(to) !== pathOf(url) || isProduction(site.deployment)))
    return stateAfterRedirect(new URL(to.origin + to.pathname), isTemporary, wanted);
  const isServerFault = isDown ?? (kind === "broken" && SERVER_FAULT.test(String(status)));
  if (kind !== "absent" && !isLoop && !isServerFault && !DEAD_STATUSES.includes(status))
    return { state: "walled", reason };
  const { publicOrigin = url.origin } = site.deployment;
  if (url.origin !== place.origin && !isSameSite(publicOrigin, url.origin))
    return {
      state: "walled",
      isElsewhere: true,
      reason: say`is not on this site, and its own host is not in "allow-hosts".`,
    };
  const noFile = "is not among the built files, with or without .html or /index.html.";
  return { state: "dead", reason: place.failure ? noFile : reason, isServerFault };
}

export async function readPage(wanted: WantedPage, now: number, withLinks = false): Promise<PageState> {
  const { site, url, place } = wanted;
  if (!place.origin && url.search) return { state: "walled", reason: "has a query, which no built file answers to." };
  const answer = place.failure ? { failure: place.failure } : await site.load(place, { maxBytes: LIMITS.pageBytes });
  if (answer.failure) return stateAfterFailure(answer.failure, wanted);
  if (answer.status === ACCEPTED) return { state: "walled", reason: "answers 202, as a bot check does." };

  const { body, headers = {}, isTemporary = false } = answer;
  const redirect = answer.url?.href === place.source ? undefined : otherUrl(answer.url?.href, wanted);
  const type = headers["content-type"] ?? (place.origin ? undefined : /\.(xml|json)$/.exec(place.source)?.[1]);
  const isHtml = /html/i.test(type ?? "html") && body.bytes.length > 0;
  const reading = { url: (redirect ?? url).href, headers, now, withLinks };
  const facts = isHtml ? (await import("../../pages/facts.js")).readFacts(body.bytes, reading) : undefined;

  const refresh = otherUrl(facts?.refresh, wanted);
  if (redirect) return stateAfterRedirect(redirect, isTemporary, wanted, facts);
  if (refresh) return stateAfterRedirect(refresh, false, wanted);
  if (facts) return stateAt(facts, wanted);
  if (isHtml) return { state: "walled", reason: `is nested more than the limit of ${LIMITS.pageDepth} levels deep.` };
  if (!body.bytes.length) return { state: "dead", reason: "is empty." };
  return { state: /xml|json/i.test(type ?? "") ? "dead" : "walled", reason: say`is ${quote(type ?? "")}, not HTML.` };
}
