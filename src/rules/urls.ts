import { rememberLast } from "../collections.js";
import { isTwin } from "../hosts.js";
import type { Address } from "../sitemap/model.js";
import { alternatives, digits, ELLIPSIS, quote } from "../text.js";
import { faultAt, faultFrom, type FileContext, refusedValues, type Rule } from "./rule.js";

const DEVELOPMENT_NAME = /^[^.[]*$|\.(?:test|local|localhost|internal)$/;
const PRIVATE_IPV4 = /^(?:(?:0|10|127)\.\d+|169\.254|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.\d+\.\d+$/;
const PRIVATE_IPV6 = /^\[(?:::1?\]|f[cd][\da-f]{2}:|fe[89ab][\da-f]:|::ffff:(?:7f|a)[\da-f]{2}:|::ffff:c0a8:)/;

const isDevelopmentOrigin = rememberLast((origin) => {
  const host = new URL(origin).hostname.replace(/\.$/, "");
  return DEVELOPMENT_NAME.test(host) || PRIVATE_IPV4.test(host) || PRIVATE_IPV6.test(host);
});

/** `loc-dev-host` reports this origin, so the other origin rules need not. */
export const isReportedAsDevelopment = (origin: string, { settings, place, isOn }: FileContext): boolean =>
  isDevelopmentOrigin(origin) && origin !== place.origin && !settings.site.includes(origin) && isOn("loc-dev-host");

const onOnlySite = (path: string, sites: string[]): string | undefined =>
  sites.length === 1 ? sites.join() + path : undefined;

function describeInvalid(url: string, sites: string[]): [message: string, fix?: string | undefined] {
  const subject = `The URL ${quote(url)}`;
  const space = url.search(/[ \t\n\r]/);
  if (url.length >= 2048) return [`${subject} has ${digits(url.length)} characters. It must stay under 2,048.`];
  if (/^\/(?!\/)/.test(url)) {
    return [
      `${subject} is relative. It must start with the scheme and the host.`,
      space < 0 ? onOnlySite(url, sites) : undefined,
    ];
  }
  if (!/^https?:\/\/[^/\\\s]/i.test(url)) return [`${subject} does not start with "https://" or "http://" and a host.`];
  if (space < 0) return [`${subject} has a host or a port that cannot be parsed.`];
  const around = (space > 30 ? ELLIPSIS : "") + url.slice(Math.max(0, space - 30));
  // A line break is more likely a wrapped line than part of the address.
  const fix = /[\t\n\r]/.test(url) ? undefined : URL.parse(url)?.href;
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
  file({ entries }, flag, context) {
    for (const entry of entries) {
      const { loc, address } = entry;
      if (!loc || !address || !isReportedAsDevelopment(address.origin, context)) continue;
      const message = `${quote(address.origin)} is a development address that Google cannot reach. Build with the site's public URL.`;
      flag(faultAt(loc, entry, message, onOnlySite(address.path, context.settings.site)));
    }
  },
};

function onTwinSite({ origin, path }: Address, sites: string[]): string | undefined {
  return onOnlySite(
    path,
    sites.filter((site) => isTwin(origin, site) || isTwin(site, origin)),
  );
}

const locWrongOrigin: Rule = {
  id: "loc-wrong-origin",
  severity: "error",
  basis: "Protocol",
  title: "A URL is not on this site",
  file({ entries }, flag, context) {
    const { site } = context.settings;
    if (!site.length) return;
    const expected = alternatives(site.map((origin) => quote(origin)));
    for (const entry of entries) {
      const { loc, address } = entry;
      if (!loc || !address || site.includes(address.origin) || isReportedAsDevelopment(address.origin, context))
        continue;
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

export const URL_RULES: Rule[] = [locInvalid, locDevHost, locWrongOrigin];
