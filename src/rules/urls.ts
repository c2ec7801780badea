import { rememberLast } from "../shared/collections.js";
import { folderOf } from "../shared/paths.js";
import { areTwins, isAllowedHost } from "../shared/hosts.js";
import { LIMITS } from "../shared/limits.js";
import { type Address, type AddressedEntry, isAddressed, type ParsedSitemap } from "../model/sitemap.js";
import { alternatives, digits, ELLIPSIS, quote } from "../shared/text.js";
import { faultAt, faultFrom, type FileContext, refusedValues, type Rule } from "./support/rule.js";

const DEVELOPMENT_NAME = /^[^.[]*$|\.(?:test|local|localhost|internal)$/;
const PRIVATE_IPV4 = /^(?:(?:0|10|127)\.\d+|169\.254|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.\d+\.\d+$/;
const PRIVATE_IPV6 = /^\[(?:::1?\]|f[cd][\da-f]{2}:|fe[89ab][\da-f]:|::ffff:(?:7f|a)[\da-f]{2}:|::ffff:c0a8:)/;

const isDevelopmentOrigin = rememberLast((origin) => {
  const host = new URL(origin).hostname.replace(/\.$/, "");
  return DEVELOPMENT_NAME.test(host) || PRIVATE_IPV4.test(host) || PRIVATE_IPV6.test(host);
});

/** The entries on none of these origins. An index may also list the hosts that the user allows. */
function entriesOutside(
  origins: (string | undefined)[],
  { kind, entries }: ParsedSitemap,
  { settings }: FileContext,
): AddressedEntry[] {
  return entries
    .filter(isAddressed)
    .filter(
      (entry) =>
        !origins.includes(entry.address.origin) &&
        !(kind === "sitemapindex" && isAllowedHost(entry.address.origin, settings["allow-hosts"])),
    );
}

/** `loc-dev-host` reports this origin, so the other origin rules need not. */
const isReportedAsDevelopment = (origin: string, { place, isOn }: FileContext): boolean =>
  isDevelopmentOrigin(origin) && origin !== place.origin && origin !== place.servedFrom && isOn("loc-dev-host");

const onOnlySite = (path: string, sites: string[]): string | undefined =>
  sites.length === 1 ? sites.join() + path : undefined;

function describeInvalid(url: string, sites: string[]): [message: string, fix?: string | undefined] {
  const subject = `The URL ${quote(url)}`;
  const space = url.search(/[ \t\n\r]/);
  if (url.length > LIMITS.urlLength)
    return [`${subject} has ${digits(url.length)} characters. It must stay under 2,048.`];
  if (/^\/(?!\/)/.test(url)) {
    return [
      `${subject} is relative. It must start with the scheme and the host.`,
      space < 0 ? onOnlySite(url, sites) : undefined,
    ];
  }
  if (!/^https?:\/\/[^/\\\s]/i.test(url)) return [`${subject} does not start with "https://" or "http://" and a host.`];
  if (space < 0) return [`${subject} has a host or a port that cannot be parsed.`];
  const around = (space > 30 ? ELLIPSIS : "") + url.slice(Math.max(0, space - 30));
  // A wrapped line, or a second URL, is no part of the address.
  const fix = /[\t\n\r]| https?:/.test(url) ? undefined : URL.parse(url)?.href;
  return [`The URL has whitespace in it, at ${quote(around, 60)}. A space must be written as %20.`, fix];
}

const locInvalid: Rule = {
  id: "loc-invalid",
  severity: "error",
  basis: "Protocol",
  title: "A URL is not valid",
  file(sitemap, flag, { settings: { site } }) {
    for (const violation of refusedValues(sitemap, "loc"))
      flag(faultFrom(violation, ...describeInvalid(violation.element.text, site)));
    for (const entry of sitemap.entries) {
      if (entry.loc && !entry.address) flag(faultAt(entry.loc, entry, ...describeInvalid(entry.loc.text, site)));
    }
  },
};

const locDevHost: Rule = {
  id: "loc-dev-host",
  severity: "error",
  basis: "Ours",
  title: "A URL points to a development machine",
  file(sitemap, flag, context) {
    for (const entry of entriesOutside(context.settings.site, sitemap, context)) {
      const { loc, address } = entry;
      if (!isReportedAsDevelopment(address.origin, context)) continue;
      const message = `${quote(address.origin)} is a development address that Google cannot reach. Build with the site's public URL.`;
      flag(faultAt(loc, entry, message, onOnlySite(address.path, context.settings.site)));
    }
  },
};

function onTwinSite({ origin, path }: Address, sites: string[]): string | undefined {
  return onOnlySite(
    path,
    sites.filter((site) => areTwins(origin, site)),
  );
}

const locWrongOrigin: Rule = {
  id: "loc-wrong-origin",
  severity: "error",
  basis: "Protocol",
  title: "A URL is not on this site",
  file(sitemap, flag, context) {
    const { site } = context.settings;
    if (!site.length) return;
    const expected = alternatives(site.map((origin) => quote(origin)));
    for (const entry of entriesOutside(site, sitemap, context)) {
      const { loc, address } = entry;
      if (isReportedAsDevelopment(address.origin, context)) continue;
      const remedy =
        address.origin === context.place.origin
          ? 'If this is a preview that writes its own host, leave "site" unset.'
          : "Scheme, host and port must all match.";
      flag(
        faultAt(
          loc,
          entry,
          `The URL is on ${quote(address.origin)}, but the site is ${expected}. ${remedy}`,
          onTwinSite(address, site),
        ),
      );
    }
  },
};

const locCrossOrigin: Rule = {
  id: "loc-cross-origin",
  severity: "warning",
  basis: "Protocol",
  title: "A URL is on another site than the sitemap",
  file(sitemap, flag, context) {
    const { origin, servedFrom } = context.place;
    if (origin === undefined || context.settings.site.length) return;
    for (const entry of entriesOutside([origin, servedFrom], sitemap, context)) {
      if (isReportedAsDevelopment(entry.address.origin, context)) continue;
      const message = `The URL is on ${quote(entry.address.origin)}, but the sitemap is on ${quote(origin)}. For a preview, or if Search Console knows both, name the public origins in "site".`;
      flag(faultAt(entry.loc, entry, message));
    }
  },
};

const locOutOfScope: Rule = {
  id: "loc-out-of-scope",
  severity: "notice",
  basis: "Protocol",
  title: "A URL is outside the sitemap's folder",
  file({ entries }, flag, { place }) {
    const folder = folderOf(place.path);
    if (place.origin === undefined || folder === "/") return;
    for (const entry of entries) {
      if (!entry.loc || !entry.address || entry.address.path.startsWith(folder)) continue;
      flag(
        faultAt(
          entry.loc,
          entry,
          `The URL is outside ${quote(folder)}, where the sitemap is. That is fine if the sitemap is submitted in Search Console.`,
        ),
      );
    }
  },
};

export const URL_RULES: Rule[] = [locInvalid, locDevHost, locWrongOrigin, locCrossOrigin, locOutOfScope];
