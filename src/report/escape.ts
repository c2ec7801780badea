// Keeps text from a sitemap text: in a terminal, in a runner's log, and in Markdown.
import { type Message, partsOf, plainText } from "../shared/message.js";
import { shorten } from "../shared/text.js";

/** Controls, and the characters that are invisible or reorder a line. Joiners stay, since scripts and emoji need them. */
export const INVISIBLE =
  /[\p{Cc}\u00A0\u00AD\u061C\u200B\u200E\u200F\u2028-\u202E\u2060\u2066-\u2069\uFEFF\uFFFE\uFFFF]/gu;

export const asEscape = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;

/**
 * One line that no terminal and no runner acts on. A runner obeys `##[` anywhere, and `::` at the start of a line,
 * so callers never start a line with foreign text.
 */
export const printable = (text: Message): string =>
  plainText(text)
    .replace(/\r\n|[\t\n\r]/g, " ")
    .replace(INVISIBLE, asEscape)
    .replaceAll("##[", "##\\[");

const longestBacktickRun = (text: string): number =>
  (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);

/** A code span is the one place where GitHub makes no mention, link, reference or emoji. */
export function code(text: string, length = 240): string {
  const shown = printable(shorten(text, length)) || " ";
  // GitHub's parser does not match longer runs than 80.
  const safe = shown.replace(/`{20}(?=`)/g, "$& ");
  const fence = "`".repeat(longestBacktickRun(safe) + 1);
  return fence.length > 1 ? `${fence} ${safe} ${fence}` : `\`${safe}\``;
}

/** In a table, a bar ends the cell even inside a code span, and a backslash before it would undo its escape. */
export const codeInCell = (text: string): string => code(text.replace(/\\(?=\|)/g, "\\ ")).replaceAll("|", "\\|");

export function codeBlock(language: string, lines: string[]): string {
  const body = lines.map(printable).join("\n");
  const fence = "`".repeat(Math.max(3, longestBacktickRun(body) + 1));
  return `${fence}${language}\n${body}\n${fence}`;
}

/** A word, a quotation mark, or white space. */
const TOKEN = /[^\s"]+|"|\s+/g;
/** A word or a number, with the punctuation of a sentence. Markdown gives none of it a meaning. */
const PLAIN_WORD = /^\(?(?:\p{L}[\p{L}']*(?:-\p{L}+)*|\d+(?:,\d+)*|UTF-\d+)?[.,:;?)]*$/u;
const QUOTE_LENGTH = 400;

/** No string is trusted, whoever wrote it: all but its plain words becomes code. */
function escapeToken([token]: RegExpExecArray): string {
  if (!token.trim() || PLAIN_WORD.test(token)) return token.trim() || " ";
  const [, bracket = "", word = token, punctuation = ""] = /^(\(?)(.+?)([.,:)]{0,5})$/s.exec(token) ?? [];
  return bracket + code(word) + punctuation;
}

/** A message as Markdown. Each quoted value becomes one code span, whatever is in it. */
export function toMarkdown(message: Message): string {
  const pieces = partsOf(message).flatMap((part) =>
    typeof part === "string" ? [...part.matchAll(TOKEN)].map(escapeToken) : code(part.quoted, QUOTE_LENGTH),
  );
  // Two code spans that touch would merge their backticks.
  return pieces
    .map((piece, at) => (piece.includes("`") && pieces[at - 1]?.endsWith("`") ? ` ${piece}` : piece))
    .join("");
}
