// What must never be shown: the values of headers, and passwords and tokens in URLs.
import { isUrl } from "./hosts.js";
import type { Settings } from "../config/options.js";
import { ELLIPSIS } from "./text.js";

const MASK = "***";
/** Masking shorter values would garble ordinary words, and give the value away by where it did. */
const SHORTEST = 8;
const SHORTEST_FRAGMENT = 4;

/** Unlike `decodeURIComponent`, leaves a stray % alone. */
const percentDecoded = (text: string): string =>
  new URLSearchParams(`a=${text.replace(/[+&]/g, encodeURIComponent)}`).get("a") ?? text;

export function basicCredentials({ username, password }: URL): string | undefined {
  return username || password ? Buffer.from(percentDecoded(`${username}:${password}`)).toString("base64") : undefined;
}

const SECRET_PARAMETER = /[?&][\w-]*(?:token|secret|bypass|signature|password|key)[\w-]*=([^&#]+)/gi;

/** From its text, so that a target that is mistyped, and no URL, gives nothing away either. */
function secretsInTarget(target: string): string[] {
  const url = isUrl(target) ? URL.parse(target) : null;
  const [, user = "", password = user] =
    (url ? /\/\/([^/:]*)(?::([^/]+))?@/ : /^(?:.*?\/\/|(?=[^/]*:))([^\s/:@]+)(?::(\S+))?@/).exec(target) ?? [];
  const tokens = [...target.matchAll(SECRET_PARAMETER)].map(([, value = ""]) => value);
  const values = [password, percentDecoded(password), (url && basicCredentials(url)) ?? "", ...tokens];
  return [...values.filter(({ length }) => length >= SHORTEST), ...(password ? [`${password}@`] : [])];
}

export function secretsOf({ headers, sitemaps, baseline = "" }: Settings): string[] {
  // Also the token of "Bearer token", and each value of a cookie.
  const sent = headers.flatMap(([, value]) => [value, value.replace(/^\w+ /, ""), ...value.split(/(?:^|; ?)[\w.-]+=/)]);
  const values = [
    ...sent.filter(({ length }) => length >= SHORTEST),
    ...[...sitemaps, baseline].flatMap(secretsInTarget),
  ];
  const spellings = values.flatMap((value) => [
    value,
    value.toLowerCase(),
    encodeURIComponent(value),
    value.replaceAll("&", "&amp;"),
    value.replace(/["\\]/g, "\\$&"),
  ]);
  return [...new Set(spellings)].sort((a, b) => b.length - a.length);
}

/** A value that was shortened for display may begin or end in the middle of a secret. */
function maskFragments(text: string, secret: string): string {
  let masked = text;
  for (let length = Math.min(secret.length - 1, text.length); length >= SHORTEST_FRAGMENT; length--) {
    masked = masked
      .replaceAll(secret.slice(0, length) + ELLIPSIS, MASK + ELLIPSIS)
      .replaceAll(ELLIPSIS + secret.slice(-length), ELLIPSIS + MASK);
  }
  return masked;
}

export function mask(text: string, secrets: string[]): string {
  const whole = secrets.reduce((masked, secret) => masked.replaceAll(secret, MASK), text);
  return whole.includes(ELLIPSIS) ? secrets.reduce(maskFragments, whole) : whole;
}

/** Fields whose values are the gate's own words, which readers of the report match on. */
const OWN_FIELDS = new Set(["rule", "severity", "engine", "now"]);

export function maskAll<T>(data: T, secrets: string[]): T {
  if (!secrets.length) return data;
  return JSON.parse(
    JSON.stringify(data, (key, value: unknown) =>
      typeof value === "string" && !OWN_FIELDS.has(key) ? mask(value, secrets) : value,
    ),
  ) as T;
}
