// The ways in which a URL that works may still be written badly, each with its repair.
import { type Message, say } from "../../shared/message.js";
import { withoutTracking } from "../../shared/paths.js";

/** Nearly every URL: one that only its host or a word of its path can make wrong. */
export const isPlainUrl = (url: string): boolean =>
  /^https?:\/\/[\w.:-]+(?:\/[\w-]+)+(?:\/|(?<!index)\.html)?$/.test(url);

/** Origin, path, and the query with the fragment, as written. */
function split(url: string): [string, string, string] {
  const [, origin = "", path = "", rest = ""] = /^([^/]*\/\/[^/?#]*)?([^?#]*)([^]*)/.exec(url) ?? [];
  return [origin, path, rest];
}

/** Not the slashes of a URL that an archive carries in its path. */
const DOUBLED_SLASH = /(?<!https?:|https?%3A)\/{2,}/gi;
const DOT_SEGMENT = /\/(?:\.|%2e){1,2}(?=\/|$)/i;

export function describeUntidyUrl(url: string): Message | undefined {
  const [, path, rest] = split(url);
  if (path.search(DOUBLED_SLASH) >= 0) return "has a doubled slash";
  if (DOT_SEGMENT.test(path)) return say`has a "." or ".." segment`;
  return withoutTracking(rest) === rest ? undefined : "has a tracking parameter";
}

export function tidyUrl(url: string): string {
  const [origin, written, rest] = split(url);
  const resolved = DOT_SEGMENT.test(written) ? (URL.parse(origin + written)?.pathname ?? written) : written;
  return origin + resolved.replace(DOUBLED_SLASH, "/") + withoutTracking(rest);
}

export const isHomePage = (url: string): boolean =>
  /^[^/]*\/\/[^/?#]*\/*(?:index\.(?:html?|php))?\??(?:#(?![!/{]).*)?$/.test(url);

/** A character of several bytes, or punctuation. In "5%252026" and "100%25accurate", %25 is a per cent sign. */
const ENCODED_TWICE =
  /%(?:25)+[c-f][\da-f](?:%(?:25)+[89ab][\da-f])+|%(?:25)+(?:20|2[2346-9])(?<!\d%25\d\d(?=\d))|%(?:25)+(?:2[bcf]|3[a-f]|[57][b-d])(?<!\d%25..)/gi;

/** A URL in a query is rightly encoded once more. */
const ownPartOf = (url: string): string => url.replace(/[?&][^?&=]*=[^&]*(?:%3A|%2F)[^]*|(?<=.)https?%3A[^]*/i, "");

export const findDoubleEncoding = (url: string): string | undefined =>
  url.includes("%25") ? ownPartOf(url).match(ENCODED_TWICE)?.[0] : undefined;

export function undoDoubleEncoding(url: string): string {
  const own = ownPartOf(url);
  return own.replace(ENCODED_TWICE, (run) => run.replace(/%(?:25)+(?=[\da-f]{2})/gi, "%")) + url.slice(own.length);
}

/** The # of a numeric reference is a matter of double escaping. */
export const findUnescaped = (url: string): string | undefined =>
  /[^\0-\x7F]|["<>{}]|%(?![\da-f]{2})|(?<!&)#/iu.exec(url)?.[0];

/** Any other text after a # may be the rest of a slug, as in `c#-14-released`, or a route. */
const USUAL_ANCHOR = /#(?:top|main|content|respond|comments?|(?:comment|more)-\d+)$|(?<=\/|\.html)#$/;

export function escapeUrl(url: string): string | undefined {
  // An invisible end is probably not part of the address.
  const parsed = /#|[\s\u200B]$/.test(url.replace(USUAL_ANCHOR, "")) ? null : URL.parse(url);
  if (!parsed) return undefined;
  return parsed.origin + (parsed.pathname + parsed.search).replace(/[{}]|%(?![\da-f]{2})/gi, encodeURIComponent);
}
