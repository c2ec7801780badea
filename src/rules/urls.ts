import { rememberLast } from "../collections.js";
import { isTwin } from "../hosts.js";
import type { Address } from "../sitemap/model.js";
import { alternatives, digits, quote } from "../text.js";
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

function describeInvalid(url: string, sites: string[]): [problem: string, fix?: string | undefined] {
  if (url.length >= 2048) return ["is too long. It must stay under 2,048 characters"];
  if (/^\/(?!\/)/.test(url))
    return [
      "is relative. It must start with the scheme and the host",
      /\s/.test(url) ? undefined : onOnlySite(url, sites),
    ];
  if (!/^https?:\/\/[^/\\\s]/i.test(url)) return ["does not start with http:// or https:// and a host"];
  if (!/\s/.test(url)) return ["has a host or a port that cannot be parsed"];
  // A line break is more likely a wrapped line than part of the address.
  return [
    "has whitespace in it. In a URL a space is written as %20 instead",
    /[\t\n\r]/.test(url) ? undefined : URL.parse(url)?.href,
  ];
}

const locInvalid: Rule = {
  id: "loc-invalid",
  severity: "error",
  basis: "Protocol",
  title: "A URL is not valid",
  file(sitemap, flag, { settings }) {
    const describe = (url: string): [string, string | undefined] => {
      const [problem, fix] = describeInvalid(url, settings.site);
      return [
        `The URL ${quote(url)}${url.length >= 2048 ? `, of ${digits(url.length)} characters,` : ""} ${problem}.`,
        fix,
      ];
    };
    for (const violation of refusedValues(sitemap, "loc"))
      flag(faultFrom(violation, ...describe(violation.element.text)));
    for (const entry of sitemap.entries)
      if (entry.loc && !entry.address) flag(faultAt(entry.loc, entry, ...describe(entry.loc.text)));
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
