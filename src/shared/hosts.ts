const withoutWww = (hostname: string): string => hostname.replace(/^www\./, "");

/** `to` is the same site as `from`: on https, with or without `www`. Never a step down to http. */
export function isTwin(from: string, to: string): boolean {
  const [a, b] = [new URL(from), new URL(to)];
  return (
    withoutWww(a.hostname) === withoutWww(b.hostname) &&
    a.port === b.port &&
    (a.protocol === b.protocol || b.protocol === "https:")
  );
}

export const areTwins = (a: string, b: string): boolean => isTwin(a, b) || isTwin(b, a);

/** An entry without a port allows every port of its host. */
export function isAllowedHost(origin: string, allowHosts: readonly string[]): boolean {
  if (!allowHosts.length) return false;
  const { hostname, port, protocol } = new URL(origin);
  return (
    allowHosts.includes(hostname) || allowHosts.includes(`${hostname}:${port || (protocol === "https:" ? 443 : 80)}`)
  );
}

export const isUrl = (target: string): boolean => /^https?:\/\//i.test(target);

export const withoutCredentials = (url: string): string =>
  url.replace(URL.canParse(url) ? /\/\/[^/?#]*@/ : /\/\/.*@/, "//");
