// Reads a single value of an option. Each error's message continues the sentence: The option "name" ...
import { SEVERITIES } from "../model/fault.js";
import type { Severity } from "../model/report.js";
import { looseMomentOf } from "../shared/date-forms.js";
import { hasTime } from "../shared/dates.js";
import { GateError } from "../shared/errors.js";
import { originOf, withoutCredentials } from "../shared/hosts.js";
import { LIMITS } from "../shared/limits.js";
import { type Message, quote, say, splitAtQuotes } from "../shared/message.js";
import { alternatives, misspellingOf } from "../shared/text.js";

export interface Item<T> {
  /** Throws a `GateError` if the text is invalid. */
  read: (text: string) => T;
  /** For the JSON Schema and the library's types: the choices, or the kind of number. */
  form?: string[] | "integer" | "number" | undefined;
}

/** `parse` returns undefined for invalid text. The error then says "must be", followed by `expected`. */
function itemFrom<T>(parse: (text: string) => T | undefined, expected: string, form?: Item<T>["form"]): Item<T> {
  function read(text: string): T {
    const value = parse(text);
    if (value !== undefined) return value;
    throw new GateError(say`must be ${splitAtQuotes(expected)}, not ${quote(withoutCredentials(text))}`);
  }
  return { read, form };
}

export const anyText: Item<string> = { read: (text) => text };

export const choice = <const T extends string>(...choices: T[]): Item<T> =>
  itemFrom((text) => choices.find((name) => name === text.toLowerCase()), alternatives(choices), choices);

/** Accepts only text that `pattern` matches, because `Number` would also read "0x10", "1e3" and "". */
const numberIf =
  (pattern: RegExp, isInRange: (value: number) => boolean) =>
  (text: string): number | undefined =>
    pattern.test(text) && isInRange(Number(text)) ? Number(text) : undefined;

const DECIMAL = /^\d+(?:\.\d+)?$/;

export const count = (max = Infinity): Item<number> =>
  itemFrom(
    numberIf(/^\d+$/, (value) => value <= max),
    max === Infinity ? "a whole number" : `a whole number up to ${max}`,
    "integer",
  );

export const origin = itemFrom(originOf, 'an origin such as "https://www.example.com"');

export const instant = itemFrom((text) => {
  const moment = /^\d{4}-\d\d-\d\d/.test(text)
    ? looseMomentOf(text.length === 10 ? `${text}T00:00Z` : text)
    : undefined;
  return moment && hasTime(moment) ? moment.earliest : undefined;
}, 'an ISO 8601 instant with a zone, such as "2026-06-15T12:00:00Z"');

export const seconds = (min: number): Item<number> =>
  itemFrom(
    numberIf(DECIMAL, (value) => value >= min && value <= LIMITS.seconds),
    `a number of seconds from ${min} to ${LIMITS.seconds}`,
    "number",
  );

export const hours = itemFrom(
  numberIf(DECIMAL, (value) => value > 0),
  "a number of hours above 0",
  "number",
);

export const host = itemFrom((text) => {
  const [, name = "", port = ""] = /^([^\s/@:*?#]+|\[[\da-f:]+\])(:\d+)?$/i.exec(text) ?? [];
  const hostname = URL.parse(`http://${name}`)?.hostname;
  return hostname && hostname + port;
}, 'a host or a host and port, such as "cdn.example.com"');

export const header: Item<[name: string, value: string]> = {
  read(text) {
    const [, name, value] = /^([\w!#$%&'*+.^`|~-]+) *: *([!-~][\t -~]*)$/.exec(text) ?? [];
    if (name && value) return [name.toLowerCase(), value];
    // The message must not repeat the value, which may be a secret.
    throw new GateError(
      say`must have the form "Name: value", in ASCII and with a value. On a pull request from a fork, a secret is empty`,
    );
  },
};

export function unknownRule(id: string, ids: string[]): Message {
  const meant = misspellingOf(id, ids);
  return say`names the unknown rule ${quote(id)}.${meant ? say` Did you mean ${quote(meant)}?` : ""} The rules are ${ids.join(", ")}`;
}

export function ruleSetting(text: string): [rule: string, level: Severity | "off"] {
  const [, rule = "", level = ""] = /^([^:=]*)(?:[:=]|$)([^]*)/.exec(text) ?? [];
  return [rule.trim(), choice("off", ...SEVERITIES).read(level.trim())];
}

export const ruleAndGlob = itemFrom((text): [rule: string, glob: string] | undefined => {
  // A glob negated by "!" would hide nearly every finding.
  const [, rule, glob] = /^([\w-]+)(?::?\s+|=)([^\s!].*)$/.exec(text) ?? [];
  return rule && glob ? [rule, glob] : undefined;
}, 'a rule and a glob, such as "news-stale archive/**"');
