// Finds and masks secrets: header values, tokens, and any part of a URL that could be a credential.
import { decodingsOf } from "./decodings.js";
import { isUrl } from "./hosts.js";
import { percentDecoded } from "./paths.js";
import { ELLIPSIS } from "./text.js";

interface SecretSources {
  headers: readonly (readonly [name: string, value: string])[];
  /** As the user wrote them. Paths may be among them. */
  urls: readonly string[];
  tokens: readonly string[];
}

type Range = [start: number, end: number];

/** Standard headers that hold no secret. Their values, such as "Googlebot" or the site's host, are words of reports too. */
const PUBLIC_HEADER =
  /^(?:host|x-forwarded-(?:host|proto|port)|user-agent|from|accept(?:-(?:charset|encoding|language))?|cache-control|pragma|connection|content-(?:type|language)|if-(?:un)?modified-since|range|priority|x-requested-with|sec-(?:fetch|ch)-[a-z-]+)$/i;
/** These hold a URL, which is as secret as any other. */
const URL_HEADER = /^(?:origin|referer)$/i;

const MASK = "***";
/** A shorter value also occurs in ordinary words. Masking it would damage them, and let a reader guess the value. */
const MIN_SECRET_LENGTH = 8;
const MIN_FRAGMENT_LENGTH = 4;

const isLong = ({ length }: string): boolean => length >= MIN_SECRET_LENGTH;

export function basicCredentials({ username, password }: URL): string | undefined {
  return username || password ? Buffer.from(percentDecoded(`${username}:${password}`)).toString("base64") : undefined;
}

const CREDENTIAL_NAME = /token|secret|pass|pwd|key(?!word)|auth(?!ors?$)|(?<!de)sig|credential|session|jwt/i;
const SITEMAP_WORD = /[-_./]?(?:news|sitemaps?|google|index|feed|xml|gz)[-_./]?/gi;
const DATE = /^(?:19|20)\d\d[-/.]?[01]\d(?:[-/.]?[0-3]\d(?:[T +][\d:.]{4,12}(?:Z|[-+][\d:]{2,5})?)?)?$/;
/** A short word, a page number or a locale. */
const TOO_SHORT_FOR_A_SECRET = /^(?:[A-Z]?[a-z_-]{0,7}|\d{1,6}|[a-z]{2}[-_][A-Z]{2})$/;
const PLAIN_WORDS = /^(?!.*[a-z]{16})[a-z][-a-z_+ ,]*$/;

/** A value that may be an ordinary word is secret only together with its name. */
function secretsInParameter(parameter: string): string[] {
  // A parameter without "name=" is all value. Any "=" at its end is base64 padding.
  const [, name = "", written = ""] = /^.(?:([^=]*)=(?!=*$))?(.*[^=])?/s.exec(parameter) ?? [];
  const value = percentDecoded(written);
  const rest = value.replace(SITEMAP_WORD, "");
  const isOrdinary = DATE.test(rest) || TOO_SHORT_FOR_A_SECRET.test(rest);
  const hasCredentialName = CREDENTIAL_NAME.test(percentDecoded(name));
  if (isOrdinary && !hasCredentialName) return [];
  const isWord = isOrdinary || !isLong(value) || (PLAIN_WORDS.test(value) && !hasCredentialName);
  return [isWord ? parameter.slice(name ? 1 : 0) : written];
}

const queryOf = (text: string): string => /\?.*/s.exec(text)?.[0] ?? "";

/** Searches the text and not the parsed URL, so that the secrets in a mistyped URL are found too. */
function secretsInTarget(target: string): string[] {
  const url = isUrl(target) ? URL.parse(target) : null;
  const [, user = "", password = user] =
    (url ? /\/\/([^/:]*)(?::([^/]+))?@/ : /^(?:.*?\/\/|(?=[^/]*:))([^\s/:@]+)(?::(\S+))?@/).exec(target) ?? [];
  // In a glob, a question mark is followed by more of the path.
  const hasQuery = isUrl(target) || queryOf(target).includes("=");
  const query = queryOf(hasQuery ? target : (target.split(/[/*.]/).at(-1) ?? ""));
  return [
    ...[password, (url && basicCredentials(url)) ?? ""].filter(isLong),
    ...(password ? [`${password}@`] : []),
    ...query.split(/(?=[&#])/).flatMap(secretsInParameter),
  ];
}

/** Inside longer base64 text a value has three spellings, because base64 encodes bytes in groups of three. */
function inBase64(value: string): string[] {
  return [0, 1, 2].flatMap((before) => {
    const bytes = Buffer.from(" ".repeat(before) + value);
    const [start, end] = [Math.ceil((before * 4) / 3), Math.floor((bytes.length * 4) / 3)];
    return [bytes.toString("base64").slice(start, end), bytes.toString("base64url").slice(start, end)];
  });
}

/** The secret and its other forms, such as base64, that `decodingsOf` would not turn back into the secret. */
function encodedForms(secret: string): string[] {
  const inUrl = new URL(`http://host/${secret}`).href.slice("http://host/".length);
  const plain = decodingsOf(secret).map(({ text }) => text);
  const others = [...plain, ...decodingsOf(inUrl).map(({ text }) => text), ...plain.filter(isLong).flatMap(inBase64)];
  return [secret, ...others.filter(({ length }) => length >= Math.min(MIN_SECRET_LENGTH, plain.at(-1)?.length ?? 0))];
}

export function secretsOf({ headers, urls, tokens }: SecretSources): string[] {
  const inHeaders = headers.flatMap(([name, value]) => {
    if (PUBLIC_HEADER.test(name)) return [];
    if (URL_HEADER.test(name) && isUrl(value)) return secretsInTarget(value);
    // Also the token of "Bearer token", and each value of a cookie.
    return [value, value.replace(/^\w+ /, ""), ...value.split(/(?:^|; ?)[\w.-]+=/)].filter(isLong);
  });
  return [...new Set([...inHeaders, ...tokens.filter(isLong), ...urls.flatMap(secretsInTarget)].flatMap(encodedForms))];
}

/** Lower case, with "+" as a space. Offsets must stay, and İ is the one letter that is longer in lower case. */
const foldCase = (text: string): string => text.replaceAll("İ", "i").toLowerCase().replaceAll("+", " ");

/** Shortening a text can split an escape. These match its first part before "…", and its last part after it. */
const ESCAPE_START = /(?:%[\da-f]{0,2}|[\x80-\xff]|&#?\w{0,8}|\\[ux]?[\da-f]{0,3}){1,4}$/;
const ESCAPE_END = /^(?:#?\w{0,8};|u?[\da-f]{0,4}[\x80-\xff]{0,3})$/;
const MAX_PARTIAL_ESCAPE = 12;

const partialEscapeLength = (piece: string): number =>
  ESCAPE_START.exec(piece.slice(-MAX_PARTIAL_ESCAPE))?.[0].length ?? 0;

/** `piece` is followed by an ellipsis. If it ends with the first part of the secret, returns where that part starts. */
function startOfCutSecret(piece: string, secret: string): number | undefined {
  const partialEscape = partialEscapeLength(piece);
  const opening = secret.slice(0, MIN_FRAGMENT_LENGTH);
  for (let at = piece.length - partialEscape - secret.length - 1; (at = piece.indexOf(opening, at + 1)) >= 0;)
    if (secret.startsWith(piece.slice(at, Math.max(piece.length - partialEscape, at + opening.length)))) return at;
  return undefined;
}

/** `piece` follows an ellipsis. If it starts with a later part of the secret, returns where that part ends. */
function endOfCutSecret(piece: string, secret: string, isCutAgain: boolean): number | undefined {
  for (let skip = 0; skip <= Math.min(MAX_PARTIAL_ESCAPE, piece.length - MIN_FRAGMENT_LENGTH); skip++) {
    if (!ESCAPE_END.test(piece.slice(0, skip))) continue;
    const rest = piece.slice(skip);
    for (let at = -1; (at = secret.indexOf(rest.slice(0, MIN_FRAGMENT_LENGTH), at + 1)) >= 0;) {
      if (rest.startsWith(secret.slice(at))) return skip + secret.length - at;
      if (isCutAgain && secret.startsWith(rest.slice(0, rest.length - partialEscapeLength(rest)), at))
        return piece.length;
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

function createMasker(secrets: readonly string[]): (text: string) => string {
  const wanted = [...new Set(secrets.filter(Boolean).map(foldCase))];
  return (text) => {
    const ranges: Range[] = [];
    for (const { text: decoded, originalOffset } of decodingsOf(text)) {
      const searched = foldCase(decoded);
      for (const secret of wanted)
        for (const [start, end] of rangesOf(searched, secret))
          ranges.push([originalOffset(start), originalOffset(end)]);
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

/** Replaces each secret with ***, also where it is escaped or has other capitals. */
export const mask = (text: string, secrets: readonly string[]): string => createMasker(secrets)(text);

/** These fields hold no user text, and programs that read the report depend on their exact values. */
const NEVER_MASKED = new Set(["rule", "severity", "engine", "now"]);

export function maskAll<T>(data: T, secrets: readonly string[]): T {
  if (!secrets.length) return data;
  const masked = createMasker(secrets);
  return JSON.parse(
    JSON.stringify(data, (key, value: unknown) =>
      typeof value === "string" && !NEVER_MASKED.has(key) ? masked(value) : value,
    ),
  ) as T;
}
