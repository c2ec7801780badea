// Decides what a URL is (production, or a preview of what), and so where its links and redirects may lead.
import type { Settings } from "../../config/options.js";
import type { Deployment, Destination, Failure, StartedServer } from "../../model/deployment.js";
import type { Place } from "../../model/location.js";
import { mostCommon } from "../../shared/collections.js";
import { isAllowedHost, isSameServer, isSameSite, isSameSiteAsAny, staysOnSite } from "../../shared/hosts.js";
import { say } from "../../shared/message.js";
import { isUnder, pageKeyOf, pathOf } from "../../shared/paths.js";
import { foreignRedirect, outwardRedirect } from "../../io/http/failures.js";

export interface Target {
  origin: string;
  /** The path that it is confined to, with a slash at each end. */
  base: string;
  /** The path of the sitemap that the user named; none when that was a site. */
  path: string | undefined;
  /** Present if the gate started this server itself. */
  server: StartedServer | undefined;
}

export interface SitemapUrls {
  articles: URL[];
  /** The URLs by which its news sitemaps are listed. */
  listedAs: URL[];
  /** The origins that its sitemaps came from, after redirects. */
  servedFrom: string[];
}

export interface WebDeployment extends Deployment {
  /** Why a redirect must not be followed. */
  refusal: (from: URL, to: URL) => Failure | undefined;
  /** Whether a redirect only leads to another name of a started server: its public one, or "localhost". */
  isPublicName: (from: URL, to: URL) => boolean;
}

const UNNAMED_HOST: Failure = {
  kind: "foreign",
  reason: say`is on a host that you did not name, so it was not fetched. If it is yours, add it to "allow-hosts".`,
};

export const placeAt = (origin: string, path: string): Place => ({ source: origin + path, origin, path });

/** A preview at `/blog/pr-12/` or `/pr-12/blog/` has production's `/blog/news.xml` directly below it. */
function moveUnder(base: string, path: string): string {
  const slashes = [...base.matchAll(/\//g)].map(({ index }) => index);
  const parts = slashes.flatMap((at) => [base.slice(0, at + 1), base.slice(at)]);
  const [shared = "/"] = parts.filter((part) => path.startsWith(part)).sort((a, b) => b.length - a.length);
  return base + path.slice(shared.length);
}

function kindOf({ origin, base, server }: Target, site: string[], found?: SitemapUrls): Deployment["kind"] {
  if (server) return "server";
  // Until its articles show otherwise, a site under a path is kept apart from all around it.
  if (!found) return site.includes(origin) && base === "/" ? "production" : "preview";
  const { articles, listedAs, servedFrom } = found;
  const own = [origin, ...servedFrom.filter((each) => staysOnSite(origin, each))];
  // On a quiet day, only the links to its sitemaps show whether a site belongs under its path.
  const urls = articles.length ? articles : listedAs;
  const inside = urls.filter(({ pathname }) => isUnder(base, pathname)).length;
  if (base !== "/" && (!inside || 2 * inside < urls.length)) return "preview";
  if (site.length) return own.some((each) => site.includes(each)) ? "production" : "preview";
  return !articles.length || articles.some((url) => own.includes(url.origin)) ? "self" : "preview";
}

/** Without `found`, it is the deployment to presume until the sitemaps have been read. */
export function webDeployment(target: Target, settings: Settings, found?: SitemapUrls): WebDeployment {
  const { origin, base, server } = target;
  const { site } = settings;
  const kind = kindOf(target, site, found);
  const used = found?.articles.map((url) => url.origin) ?? [];
  const publicOrigins = site.length || kind === "self" ? site : [...new Set(used)];

  /** Production never stands in for a preview, even where `allow-hosts` names it. */
  function mayFetch(other: string): boolean {
    // Without `site`, any host may be production until the articles have been seen.
    const isPublic = (!found && !site.length) || isSameSiteAsAny(other, publicOrigins);
    const isAllowed = isAllowedHost(other, settings["allow-hosts"]);
    return kind === "production"
      ? isSameSiteAsAny(other, [origin, ...settings.fetchableSite]) || isAllowed
      : isAllowed && !isPublic;
  }

  function locate(link: string): Destination | undefined {
    const url = URL.parse(link, origin + base);
    if (!url || !/^https?:$/.test(url.protocol)) return undefined;
    const asWritten = placeAt(url.origin, pathOf(url));
    const isOwn = url.origin === origin || (base !== "/" && isSameSite(origin, url.origin));
    if (!isOwn && mayFetch(url.origin)) return asWritten;
    if (!isOwn && kind === "production") return { ...asWritten, failure: UNNAMED_HOST };
    return placeAt(origin, moveUnder(base, asWritten.path));
  }

  const isThisServer = (other: string): boolean =>
    isSameServer(other.replace(/^https:/, "http:"), origin.replace(/^https:/, "http:"));
  const isOwnAddress = (other: string): boolean => server?.isOnGivenPort === true && isThisServer(other);
  const isOnSite = (other: string): boolean => !site.length || site.includes(other) || isOwnAddress(other);
  const isInside = (url: URL): boolean => staysOnSite(origin, url.origin) && isUnder(base, url.pathname);
  return {
    kind,
    root: origin + base,
    base,
    publicOrigin: mostCommon(used.filter(isOnSite)) ?? site[0],
    isOutput: true,
    isOwnAddress,
    isPublicName: (from, to) =>
      server !== undefined &&
      from.origin === origin &&
      !mayFetch(to.origin) &&
      (pageKeyOf(pathOf(from)) === pageKeyOf(pathOf(to)) ||
        isThisServer(to.origin) ||
        isSameSiteAsAny(to.origin, publicOrigins)),
    sitemapAt: locate,
    pageAt: locate,
    publicPathOf: ({ path }) => (kind === "preview" && isUnder(base, path) ? path.slice(base.length - 1) : path),
    refusal(from, to) {
      // A named file may have moved. One that merely loses its folder is a preview that falls back on production.
      const hasMoved = pathOf(from) === target.path && !from.pathname.endsWith(to.pathname);
      if (staysOnSite(origin, to.origin))
        return isInside(from) && !isInside(to) && !hasMoved ? outwardRedirect(to) : undefined;
      if (mayFetch(to.origin) || staysOnSite(from.origin, to.origin)) return undefined;
      const failure = foreignRedirect(to);
      // Without "site", a started server's public name looks like any other host.
      return server && !site.length
        ? { ...failure, reason: say`${failure.reason} If it is the site's public address, set "site" instead.` }
        : failure;
    },
  };
}
