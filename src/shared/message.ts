// A message keeps the values that it quotes apart from its words, so each report can show them in its own way.
import { memoize } from "./collections.js";
import { LIMITS } from "./limits.js";
import { shorten } from "./text.js";

/** Text that is shown as it is, such as a headline, a file's name or an option's. */
interface Quote {
  readonly quoted: string;
}

/** Plain data, so that secrets are masked in it as in the rest of a report. Not an array, which `flatMap` would take apart. */
export type Message = string | Quote | { readonly parts: readonly Message[] };

export const quote = (text: string, length?: number): Quote => ({ quoted: shorten(text, length) });

/** As `quote`, for URLs and paths, whose end matters. */
export const quotePath = (path: string): Quote => quote(path, 2 * LIMITS.shownLength);

/** Only for words that we wrote, where each pair of quotation marks is around a name or an example. */
export const splitAtQuotes = (words: string): Message =>
  words.includes('"') ? { parts: words.split('"').map((text, index) => (index % 2 ? { quoted: text } : text)) } : words;

const splitTemplate = memoize((words: TemplateStringsArray) => words.map(splitAtQuotes));

/**
 * Makes a message, as in: say`The headline is ${quote(title)}. Set "site".` Quotation marks make a quote only in the
 * template's own words, and never in a value. It copies no text, since few messages are ever shown.
 */
export function say(words: TemplateStringsArray, ...values: (Message | number)[]): Message {
  const parts = new Array<Message>(words.length + values.length);
  splitTemplate(words).forEach((part, index) => (parts[2 * index] = part));
  values.forEach((value, index) => (parts[2 * index + 1] = typeof value === "number" ? String(value) : value));
  return { parts };
}

/** Puts `between` between the items, and `last` before the last one. */
export const list = (items: readonly Message[], last = ", ", between = ", "): Message => ({
  parts: items.flatMap((item, index) => (index ? [index === items.length - 1 ? last : between, item] : item)),
});

export const quoteEither = (values: readonly string[]): Message =>
  list(
    values.map((value) => quote(value)),
    " or ",
  );

/** The words and the quotes of a message, in order. Words that touch are joined. */
export function partsOf(message: Message, parts: (string | Quote)[] = []): (string | Quote)[] {
  const last = parts.at(-1);
  if (typeof message === "string" && typeof last === "string") parts[parts.length - 1] = last + message;
  else if (typeof message === "string" || "quoted" in message) parts.push(message);
  else for (const part of message.parts) partsOf(part, parts);
  return parts;
}

export const plainText = (message: Message): string =>
  partsOf(message)
    .map((part) => (typeof part === "string" ? part : `"${part.quoted.replace(/["\\]/g, "\\$&")}"`))
    .join("");
