// A message keeps the values that it quotes apart from its words, so each report can show them in its own way.
import { LIMITS } from "./limits.js";
import { quote as inQuotes, shorten } from "./text.js";

/** Text that is not ours, such as a headline or a file name. */
export interface Quote {
  readonly quoted: string;
}

/** Plain data, so that secrets are masked in it as in the rest of a report. Not an array, which `flatMap` would take apart. */
export type Message = string | Quote | { readonly parts: readonly Message[] };

export const quote = (text: string, length?: number): Quote => ({ quoted: shorten(text, length) });

/** As `quote`, for URLs and paths, whose end matters. */
export const quotePath = (path: string): Quote => quote(path, 2 * LIMITS.shownLength);

/** Makes a message, as in: say`The headline is ${quote(title)}.` It copies no text, since few messages are ever shown. */
export function say(words: TemplateStringsArray, ...values: (Message | number)[]): Message {
  const parts = new Array<Message>(words.length + values.length);
  words.forEach((text, index) => (parts[2 * index] = text));
  values.forEach((value, index) => (parts[2 * index + 1] = typeof value === "number" ? String(value) : value));
  return { parts };
}

/** Puts commas between the items, and `last` before the last one. */
export const list = (items: readonly Message[], last = ", "): Message => ({
  parts: items.flatMap((item, index) => (index ? [index === items.length - 1 ? last : ", ", item] : item)),
});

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
    .map((part) => (typeof part === "string" ? part : inQuotes(part.quoted, Infinity)))
    .join("");
