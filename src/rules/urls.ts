import type { Deployment } from "../model/deployment.js";
import type { FaultDetails } from "../model/fault.js";
import { type AddressedEntry, isAddressed, type ParsedSitemap } from "../model/sitemap.js";
import { isSameSite, isAllowedHost, isDevelopmentOrigin, isSameServer, originOf } from "../shared/hosts.js";
import { LIMITS } from "../shared/limits.js";
import { folderOf, urlPathOf } from "../shared/paths.js";
import { quote, quoteEither, say } from "../shared/message.js";
import { digits, ELLIPSIS } from "../shared/text.js";
import { placeholderInUrl } from "./support/placeholders.js";
import { robotsLinesToNews } from "./support/robots-lines.js";
import type { FileContext, Rule } from "./support/rule.js";

/** The entries on none of these origins. An index may also list the hosts that the user allows. */
function entriesOutside(
  origins: (string | undefined)[],
  { kind, entries }: ParsedSitemap,
  { settings, deployment }: FileContext,
): AddressedEntry[] {
  return entries
    .filter(isAddressed)
    .filter(
      (entry) =>
        !origins.includes(entry.address.origin) &&
        !deployment.isOwnAddress?.(entry.address.origin) &&
        !(kind === "sitemapindex" && isAllowedHost(entry.address.origin, settings["allow-hosts"])),
    );
}

/** Changes only the origin, and only where it is clear which site is meant. */
const onOnlySite = (url: string, sites: string[]): string | undefined =>
  sites.length === 1 ? sites.join() + url.replace(/^https?:\/\/[^/?#\\]*/i, "") : undefined;

function describeInvalid(url: string, sites: string[]): Omit<FaultDetails, "at"> {
  const subject = say`The URL ${quote(url)}`;
  const space = url.search(/[ \t\n\r]/);
  // A server's warning, printed into the value, must not be quoted in public.
  if (/[\r\n]/.test(url) && /\S \S+ \S/.test(url))
    return { message: "Stray text stands where only the URL belongs.", isStray: true, article: null };
  if (url.length > LIMITS.urlLength)
    return { message: say`${subject} has ${digits(url.length)} characters. It must stay under 2,048.` };
  if (/^\/(?!\/)/.test(url)) {
    const repair = onOnlySite(url, sites);
    return { message: say`${subject} is relative. It must start with the scheme and the host.`, repair };
  }
  if (!/^https?:\/\/[^/\\\s]/i.test(url))
    return { message: say`${subject} does not start with "https://" or "http://" and a host.` };
  if (space < 0) return { message: say`${subject} has a host or a port that cannot be parsed.` };
  const around = (space > 30 ? ELLIPSIS : "") + url.slice(Math.max(0, space - 30));
  // A wrapped line, a second URL or an unfilled template is no part of the address.
  const isOneUrl = URL.canParse(url) && !/[\t\n\r]| https?:/.test(url) && !placeholderInUrl(url);
  return {
    message: say`The URL has whitespace in it, at ${quote(around, 60)}. A space must be written as %20.`,
    repair: isOneUrl ? url.replaceAll(" ", "%20") : undefined,
  };
}

const locInvalid: Rule = {
  id: "loc-invalid",
  severity: "error",
  writtenIn: "content",
  title: "A URL is not valid",
  file(sitemap, report, { settings: { site } }) {
    const hides = [{ rules: ["text-placeholder", "news-entries-alike"] }];
    for (const element of sitemap.refusedValues) {
      if (element.name === "loc") report({ at: element, hides, ...describeInvalid(element.text, site) });
    }
    for (const entry of sitemap.entries) {
      if (entry.loc && !entry.address) report({ at: entry.loc, hides, ...describeInvalid(entry.loc.text, site) });
    }
  },
};

/** A server may write its own address into the files that it serves. */
const isWrongDevHost = (
  origin: string,
  ownOrigin: string | undefined,
  deployment: Deployment,
  site: string[],
): boolean =>
  isDevelopmentOrigin(origin) &&
  !isSameServer(origin, ownOrigin) &&
  !deployment.isOwnAddress?.(origin) &&
  !site.includes(origin);

const describeDevHost = (origin: string): Pick<FaultDetails, "message" | "hides"> => ({
  message: say`${quote(origin)} is a development address that Google cannot reach. Build with the site's public URL.`,
  hides: [{ rules: ["loc-wrong-origin", "loc-cross-origin"] }],
});

const locDevHost: Rule = {
  id: "loc-dev-host",
  severity: "error",
  writtenIn: "generator",
  title: "A URL points to a development machine",
  file(sitemap, report, context) {
    const { file, deployment } = context;
    const { site } = context.settings;
    for (const { loc, address } of entriesOutside([...site, file.servedFrom?.origin], sitemap, context)) {
      if (isWrongDevHost(address.origin, file.origin, deployment, site))
        report({ at: loc, ...describeDevHost(address.origin), repair: onOnlySite(loc.text, site) });
    }
  },
  site(site, report, { settings }) {
    for (const { robots, link } of robotsLinesToNews(site)) {
      const origin = originOf(link.misjoined?.url ?? link.url);
      if (!origin || !isWrongDevHost(origin, robots.origin, site.deployment, settings.site)) continue;
      const suggestion = onOnlySite(urlPathOf(link.url) ?? "/", settings.site);
      report({ in: robots, at: link, element: "Sitemap", ...describeDevHost(origin), suggestion });
    }
  },
};

const locWrongOrigin: Rule = {
  id: "loc-wrong-origin",
  severity: "error",
  writtenIn: "generator",
  title: "A URL is not on this site",
  file(sitemap, report, context) {
    const { site } = context.settings;
    if (!site.length) return;
    const expected = quoteEither(site);
    for (const { loc, address } of entriesOutside(site, sitemap, context)) {
      const similar = site.filter((origin) => isSameSite(address.origin, origin));
      const remedy =
        address.origin === context.file.origin
          ? say`If this is a preview that writes its own host, leave "site" unset.`
          : "Scheme, host and port must all match.";
      report({
        at: loc,
        message: say`The URL is on ${quote(address.origin)}, but the site is ${expected}. ${remedy}`,
        repair: onOnlySite(loc.text, similar),
      });
    }
  },
};

const locCrossOrigin: Rule = {
  id: "loc-cross-origin",
  severity: "warning",
  title: "A URL is on another site than the sitemap",
  inBaseline: "serving",
  file(sitemap, report, context) {
    const { origin, servedFrom } = context.file;
    if (origin === undefined || context.settings.site.length || context.deployment.kind === "server") return;
    for (const entry of entriesOutside([origin, servedFrom?.origin], sitemap, context)) {
      const message = say`The URL is on ${quote(entry.address.origin)}, but the sitemap is on ${quote(origin)}. For a preview, or if Search Console knows both, name the public origins in "site".`;
      report({ at: entry.loc, message });
    }
  },
};

const locOutOfScope: Rule = {
  id: "loc-out-of-scope",
  severity: "notice",
  title: "A URL is outside the sitemap's folder",
  inBaseline: "serving",
  file({ entries }, report, { file, deployment }) {
    const folder = folderOf(deployment.publicPathOf(file));
    if (file.origin === undefined || folder === "/") return;
    for (const entry of entries) {
      if (!entry.loc || !entry.address || entry.address.path.startsWith(folder)) continue;
      report({
        at: entry.loc,
        message: say`The URL is outside ${quote(folder)}, where the sitemap is. That is fine if the sitemap is submitted in Search Console.`,
      });
    }
  },
};

export const URL_RULES: Rule[] = [locInvalid, locDevHost, locWrongOrigin, locCrossOrigin, locOutOfScope];
