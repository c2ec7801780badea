// What must never be shown: the values of headers, tokens, and whatever in a URL could be a credential.
import { decodingsOf } from "./decodings.js";
import { isUrl } from "./hosts.js";
import { percentDecoded } from "./paths.js";
import { ELLIPSIS } from "./text.js";

export interface SecretSources {
  headers: readonly (readonly [name: string, value: string])[];
  /** As the user wrote them. Paths may be among them. */
  urls: readonly string[];
  tokens: readonly string[];
}

type Range = [start: number, end: number];

const MASK = "***";
/** Masking shorter values would garble ordinary words, and give the value away by where it did. */
const SHORTEST = 8;
const SHORTEST_FRAGMENT = 4;

const isLong = ({ length }: string): boolean => length >= SHORTEST;

export function basicCredentials({ username, password }: URL): string | undefined {
  return username || password ? Buffer.from(percentDecoded(`${username}:${password}`)).toString("base64") : undefined;
}

const SUSPICIOUS_NAME = /token|secret|pass|pwd|key(?!word)|auth(?!ors?$)|(?<!de)sig|credential|session|jwt/i;
const SITEMAP_WORD = /[-_./]?(?:news|sitemaps?|google|index|feed|xml|gz)[-_./]?/gi;
const DATE = /^(?:19|20)\d\d[-/.]?[01]\d(?:[-/.]?[0-3]\d(?:[T +][\d:.]{4,12}(?:Z|[-+][\d:]{2,5})?)?)?$/;
/** A short word, a page number or a locale. */
const TRIFLE = /^(?:[A-Z]?[a-z_-]{0,7}|\d{1,6}|[a-z]{2}[-_][A-Z]{2})$/;
const PLAIN_WORDS = /^(?!.*[a-z]{16})[a-z][-a-z_+ ,]*$/;

/** A value that may be an ordinary word is secret only together with its name. */
function secretsInParameter(parameter: string): string[] {
  // One without a value is a value, perhaps with the padding of base64.
  const [, name = "", written = ""] = /^.(?:([^=]*)=(?!=*$))?(.*?)=*$/s.exec(parameter) ?? [];
  const value = percentDecoded(written);
  const rest = value.replace(SITEMAP_WORD, "");
  const isOrdinary = DATE.test(rest) || TRIFLE.test(rest);
  const isSuspicious = SUSPICIOUS_NAME.test(percentDecoded(name));
  if (isOrdinary && !isSuspicious) return [];
  const isWord = isOrdinary || !isLong(value) || (PLAIN_WORDS.test(value) && !isSuspicious);
  return [isWord ? parameter.slice(name ? 1 : 0) : written];
}

/** From its text, so that a target that is mistyped, and no URL, gives nothing away either. */
function secretsInTarget(target: string): string[] {
  const url = isUrl(target) ? URL.parse(target) : null;
  const [, user = "", password = user] =
    (url ? /\/\/([^/:]*)(?::([^/]+))?@/ : /^(?:.*?\/\/|(?=[^/]*:))([^\s/:@]+)(?::(\S+))?@/).exec(target) ?? [];
  // In a glob, a question mark is followed by more of the path.
  const query = (isUrl(target) ? /\?.*/s : /\?(?:.*=.*|[^/*.]*$)/s).exec(target)?.[0] ?? "";
  return [
    ...[password, (url && basicCredentials(url)) ?? ""].filter(isLong),
    ...(password ? [`${password}@`] : []),
    ...query.split(/(?=[&#])/).flatMap(secretsInParameter),
  ];
}

/** In base64 a value has three spellings, by where it starts among the bytes around it. */
function inBase64(value: string): string[] {
  return [0, 1, 2].flatMap((before) => {
    const bytes = Buffer.from(" ".repeat(before) + value);
    const [start, end] = [Math.ceil((before * 4) / 3), Math.floor((bytes.length * 4) / 3)];
    return [bytes.toString("base64").slice(start, end), bytes.toString("base64url").slice(start, end)];
  });
}

/** The forms that undoing a text's escapes does not lead back from. */
function formsOf(secret: string): string[] {
  const inUrl = new URL(`http://host/${secret}`).href.slice("http://host/".length);
  const plain = decodingsOf(secret).map(({ text }) => text);
  const others = [...plain, ...decodingsOf(inUrl).map(({ text }) => text), ...plain.filter(isLong).flatMap(inBase64)];
  return [secret, ...others.filter(({ length }) => length >= Math.min(SHORTEST, plain.at(-1)?.length ?? 0))];
}

export function secretsOf({ headers, urls, tokens }: SecretSources): string[] {
  // Also the token of "Bearer token", and each value of a cookie.
  const sent = headers.flatMap(([, value]) => [value, value.replace(/^\w+ /, ""), ...value.split(/(?:^|; ?)[\w.-]+=/)]);
  return [...new Set([...[...sent, ...tokens].filter(isLong), ...urls.flatMap(secretsInTarget)].flatMap(formsOf))];
}

/** Keeps every offset: İ is the one letter that grows in lower case. */
const folded = (text: string): string => text.replaceAll("İ", "i").toLowerCase().replaceAll("+", " ");

/** What a cut leaves of escapes, before an ellipsis and after one. */
const ESCAPE_START = /(?:%[\da-f]{0,2}|[\x80-\xff]|&#?\w{0,8}|\\[ux]?[\da-f]{0,3}){1,4}$/;
const ESCAPE_END = /^(?:#?\w{0,8};|u?[\da-f]{0,4}[\x80-\xff]{0,3})$/;
const LONGEST_REMNANT = 12;

const remnantOf = (piece: string): number => ESCAPE_START.exec(piece.slice(-LONGEST_REMNANT))?.[0].length ?? 0;

/** Where `piece`, which has an ellipsis after it, breaks off in the secret. */
function startOfCutSecret(piece: string, secret: string): number | undefined {
  const remnant = remnantOf(piece);
  const opening = secret.slice(0, SHORTEST_FRAGMENT);
  for (let at = piece.length - remnant - secret.length - 1; (at = piece.indexOf(opening, at + 1)) >= 0;)
    if (secret.startsWith(piece.slice(at, Math.max(piece.length - remnant, at + opening.length)))) return at;
  return undefined;
}

/** How far `piece`, which has an ellipsis before it, goes on with the secret. */
function endOfCutSecret(piece: string, secret: string, isCutAgain: boolean): number | undefined {
  for (let skip = 0; skip <= Math.min(LONGEST_REMNANT, piece.length - SHORTEST_FRAGMENT); skip++) {
    if (!ESCAPE_END.test(piece.slice(0, skip))) continue;
    const rest = piece.slice(skip);
    for (let at = -1; (at = secret.indexOf(rest.slice(0, SHORTEST_FRAGMENT), at + 1)) >= 0;) {
      if (rest.startsWith(secret.slice(at))) return skip + secret.length - at;
      if (isCutAgain && secret.startsWith(rest.slice(0, rest.length - remnantOf(rest)), at)) return piece.length;
    }
  }
  return undefined;
}

/** A value that was shortened for display may begin or end in the middle of a secret. */
function* rangesOf(text: string, secret: string): Generator<Range> {
  for (let at = 0; (at = text.indexOf(secret, at)) >= 0; at += secret.length) yield [at, at + secret.length];
  if (!text.includes(ELLIPSIS)) return;
  let offset = 0;
  for (const piece of text.split(ELLIPSIS)) {
    const isCut = offset + piece.length < text.length;
    const end = offset ? endOfCutSecret(piece, secret, isCut) : undefined;
    const start = isCut ? startOfCutSecret(piece, secret) : undefined;
    if (end !== undefined) yield [offset, offset + end];
    if (start !== undefined) yield [offset + start, offset + piece.length];
    offset += piece.length + ELLIPSIS.length;
  }
}

function maskerOf(secrets: readonly string[]): (text: string) => string {
  const sought = [...new Set(secrets.filter(Boolean).map(folded))];
  return (text) => {
    const ranges: Range[] = [];
    for (const { text: decoded, originOf } of decodingsOf(text)) {
      const searched = folded(decoded);
      for (const secret of sought)
        for (const [start, end] of rangesOf(searched, secret)) ranges.push([originOf(start), originOf(end)]);
    }
    let masked = "";
    let done = 0;
    for (const [start, end] of ranges.sort(([a], [b]) => a - b)) {
      if (start >= done) masked += text.slice(done, start) + MASK;
      done = Math.max(done, end);
    }
    return masked + text.slice(done);
  };
}

/** Looks for the secrets, in either case, in the text and under each layer of its escapes. */
export const mask = (text: string, secrets: readonly string[]): string => maskerOf(secrets)(text);

/** Fields whose values are the gate's own words, which readers of the report match on. */
const OWN_FIELDS = new Set(["rule", "severity", "engine", "now"]);

export function maskAll<T>(data: T, secrets: readonly string[]): T {
  if (!secrets.length) return data;
  const masked = maskerOf(secrets);
  return JSON.parse(
    JSON.stringify(data, (key, value: unknown) =>
      typeof value === "string" && !OWN_FIELDS.has(key) ? masked(value) : value,
    ),
  ) as T;
}
