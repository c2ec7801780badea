import { rememberLast } from "./collections.js";

const withoutWww = (hostname: string): string => hostname.replace(/^www\./, "");

/** Whether `to` is `from`, apart from `www.` and a change to https. A change from https to http leaves the site. */
export function staysOnSite(from: string, to: string): boolean {
  const [a, b] = [new URL(from), new URL(to)];
  return (
    withoutWww(a.hostname) === withoutWww(b.hostname) &&
    a.port === b.port &&
    (a.protocol === b.protocol || b.protocol === "https:")
  );
}

/** Whether two origins differ only in `www.` and in http or https. */
export const isSameSite = (a: string, b: string): boolean => staysOnSite(a, b) || staysOnSite(b, a);

export const isSameSiteAsAny = (origin: string, others: readonly string[]): boolean =>
  others.some((other) => isSameSite(origin, other));

export const portOf = ({ port, protocol }: URL): number => Number(port) || (protocol === "https:" ? 443 : 80);

/** The origins that the user named in `site` and `allow-hosts`. */
export const namedOrigins = (settings: { site: string[]; "allow-hosts": string[] }): string[] => [
  ...settings.site,
  ...settings["allow-hosts"].map((host) => `https://${host}`),
];

/** An entry without a port allows every port of its host. */
export function isAllowedHost(origin: string, allowHosts: readonly string[]): boolean {
  if (!allowHosts.length) return false;
  const url = new URL(origin);
  return allowHosts.includes(url.hostname) || allowHosts.includes(`${url.hostname}:${portOf(url)}`);
}

export const isUrl = (target: string): boolean => /^https?:\/\//i.test(target);

export const withoutCredentials = (url: string): string =>
  url.replace(URL.canParse(url) ? /(\/\/)[^/?#]*@/ : /^((?:(?!\/\/).)*\/\/).*@/s, "$1");

/** The origin of a link, unless it is relative or no web address at all. */
export const originOf = (url: string): string | undefined => (isUrl(url) ? URL.parse(url)?.origin : undefined);

const DEVELOPMENT_NAME = /^[^.[]*$|\.(?:test|local|localhost|internal)$/;
const PRIVATE_IPV4 = /^(?:(?:0|10|127)\.\d+|169\.254|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.\d+\.\d+$/;
const PRIVATE_IPV6 = /^\[(?:::1?\]|f[cd][\da-f]{2}:|fe[89ab][\da-f]:|::ffff:(?:7f|a)[\da-f]{2}:|::ffff:c0a8:)/;

/** Whether the host is not on the internet, such as a private IP address or a name that ends in `.test`. */
export const isDevelopmentOrigin = rememberLast((origin) => {
  const host = new URL(origin).hostname.replace(/\.$/, "");
  return DEVELOPMENT_NAME.test(host) || PRIVATE_IPV4.test(host) || PRIVATE_IPV6.test(host);
});

/** Matches the names under which a server on this machine's usual address, 127.0.0.1 or ::1, may be given. */
export const LOCALHOST_PATTERN = String.raw`(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\])`;
const LOCALHOST = new RegExp(`^${LOCALHOST_PATTERN}$`);

/** These names mean the same server. Another loopback host, such as 127.0.0.2, may be a different one. */
export const isLocalhost = (hostname: string): boolean => LOCALHOST.test(hostname);

/** Whether a request to this host stays on this machine. */
export const isLoopback = (hostname: string): boolean =>
  isLocalhost(hostname) || /^(?:(?:.+\.)?localhost\.?|127(?:\.\d+){3})$/.test(hostname);

const LOCALHOST_IN_ORIGIN = new RegExp(`//${LOCALHOST_PATTERN}(?=:|$)`);

const withUsualLocalhost = (origin: string): string => origin.replace(LOCALHOST_IN_ORIGIN, "//127.0.0.1");

/** A server that is asked at 127.0.0.1 may call itself localhost. */
export const isSameServer = (a: string, b: string | undefined): boolean =>
  b !== undefined && withUsualLocalhost(a) === withUsualLocalhost(b);

/** The same for all origins of one site: with either scheme, and with or without `www`. */
export const siteKeyOf = (origin: string): string => withoutWww(origin.slice(origin.indexOf("//") + 2));
