// Text that was escaped once too often, or not enough.
import { decodeHTMLStrict } from "entities/decode";
import { LIMITS } from "../shared/limits.js";
import { quote, say } from "../shared/message.js";
import { tag } from "../shared/text.js";
import { eachValue, type Rule } from "./support/rule.js";
import { escapeUrl, undoDoubleEncoding, findDoubleEncoding, findUnescaped } from "./support/url-forms.js";

const REFERENCE = /&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,30});/gi;
const CDATA_MARKER = /<!\[CDATA\[|\]\]>(?!\S)/g;
const TAG_NAMES =
  "a|b|i|u|p|em|strong|span|div|br|img|sub|sup|small|big|font|mark|cite|code|kbd|abbr|q|s|del|ins|strike|time|center|blockquote|nobr|wbr|h[1-6]";
/** A tag that is not one of a pair around words may be a word of the headline. Without `<sup>` or `<s>` it says another thing. */
const PAIR = new RegExp(
  `<(?!(?:su[bp]|s|del|strike)\\b)(${TAG_NAMES})(?: [\\w-]+=[^<>]{0,300})?>(?=\\S)((?:(?!</?[a-z]).)*)</\\1>|<(?:img (?![^<>]{0,300}alt=["']?[^"'\\s>])[^<>]{0,300}|wbr ?/?)>`,
  "gis",
);
/** Not that of "Use <br> sparingly", where it may be a word. */
const LINE_BREAK = /(?!(?<= )<br> )<br ?\/?>/gi;
/** These separate words as a space does. */
const BLOCK = /^(?:p|div|center|blockquote|h\d)$/i;
/** A headline may mention a tag, as in "Why <div> is not a button", but does not close it or give it attributes. */
const MARKUP = new RegExp(
  `</(?:${TAG_NAMES})>|<(?:br|wbr) ?/?>|<(?:b|i|p|em|strong)>(?=\\S)|<(?:${TAG_NAMES}) [\\w-]+=`,
  "i",
);

export function findLeftoverEscape(text: string): string | undefined {
  if (!/[&<\]]/.test(text)) return undefined;
  for (const [reference] of text.matchAll(REFERENCE)) if (decodeHTMLStrict(reference) !== reference) return reference;
  return text.match(CDATA_MARKER)?.[0] ?? MARKUP.exec(text)?.[0];
}

const unwrapped = (_: string, name = "", inner = ""): string => (BLOCK.test(name) ? ` ${inner} ` : inner);

export function plainTextOf(text: string): string {
  const decoded = decodeHTMLStrict(text).replace(CDATA_MARKER, "");
  const plain = MARKUP.test(decoded) ? decoded.replace(LINE_BREAK, " ").replace(PAIR, unwrapped) : decoded;
  return plain === text ? text.replace(/\s+/g, " ").trim() : plainTextOf(plain);
}

/** A reference that is part of a word stands for its character. One that stands alone may be a word: "What does &nbsp; mean?" */
function isMeantAsCharacter(text: string, { 0: reference, index }: RegExpExecArray): boolean {
  const character = decodeHTMLStrict(reference);
  const endsWord = /[\p{L}\p{N}][.,!?]?$/u.test(text.slice(Math.max(0, index - 2), index));
  const startsWord = /^[\p{L}\p{N}#]/u.test(text.slice(index + reference.length));
  return /[\s\p{C}<>]/u.test(character) ? endsWord && startsWord : character === reference || endsWord || startsWord;
}

/** As `plainTextOf`, but it cuts no tag, and gives nothing if a word might be lost. */
function withEscapesUndone(text: string): string | undefined {
  const inner = /^<!\[CDATA\[(.*)\]\]>$/s.exec(text)?.[1] ?? text;
  if (![...inner.matchAll(REFERENCE)].every((match) => isMeantAsCharacter(inner, match))) return undefined;
  const decoded = decodeHTMLStrict(inner);
  return decoded === text ? text.replace(/\s+/g, " ").trim() : withEscapesUndone(decoded);
}

const ifPlain = (text: string | undefined): string | undefined =>
  text && !findLeftoverEscape(text) ? text : undefined;

const textDoubleEscaped: Rule = {
  id: "text-double-escaped",
  severity: "warning",
  writtenIn: "content",
  title: "Text is escaped twice",
  file({ entries }, report) {
    for (const entry of entries) {
      for (const element of [entry.loc, entry.name, entry.title]) {
        const leftover = element && findLeftoverEscape(element.text);
        if (!element || !leftover) continue;
        const message = say`Once the XML is read, ${tag(element.tag)} still holds ${quote(leftover)}, and Google takes that literally. Escape plain text once, and not at all inside CDATA.`;
        const text = element.text.length <= LIMITS.urlLength ? element.text : "";
        report({
          at: element,
          message,
          repair: ifPlain(withEscapesUndone(text)),
          suggestion: ifPlain(plainTextOf(text)),
        });
      }
      const { loc } = entry;
      const twice = loc && findDoubleEncoding(loc.text);
      if (!twice || findLeftoverEscape(loc.text)) continue;
      const message = say`The URL is percent-encoded twice, at ${quote(twice, 40)}, and so leads to another page. Encode it once.`;
      report({ at: loc, message, repair: undoDoubleEncoding(loc.text) });
    }
  },
};

const PLAIN = /^[!$&-;=?-z|~]*$/;
const UNESCAPED_SIGNS: Record<string, string> = {
  "#": "has a #, after which Google drops all. If that is a part of the address, write it as %23",
  "%": "has a % that starts no escape",
};

const locUnescaped: Rule = {
  id: "loc-unescaped",
  severity: "warning",
  writtenIn: "content",
  title: "A URL is not escaped",
  file: eachValue(["loc"], (url, { address }) => {
    const found = address && !PLAIN.test(url) && findUnescaped(url);
    if (!found) return undefined;
    const problem = UNESCAPED_SIGNS[found] ?? say`has the character ${quote(found)}, which must be encoded in ASCII`;
    return { message: say`The URL ${quote(url)} ${problem}.`, repair: escapeUrl(url) };
  }),
};

export const ESCAPING_RULES: Rule[] = [locUnescaped, textDoubleEscaped];
