// Schemas for a single value of an option. Each error message continues the sentence: The option "name" ...
import * as v from "valibot";
import { SEVERITIES } from "../model/fault.js";
import { looseMomentOf } from "../shared/date-forms.js";
import { hasTime } from "../shared/dates.js";
import { isUrl, withoutCredentials } from "../shared/hosts.js";
import { LIMITS } from "../shared/limits.js";
import { type Message, quote, say, splitAtQuotes } from "../shared/message.js";
import { alternatives, misspellingOf } from "../shared/text.js";

/** `form` is for the JSON Schema and the library's types: the choices, or the kind of number. */
export type Item<T> = v.GenericSchema<string, T> & { form?: string[] | "integer" | "number" | undefined };

/** `read` returns undefined for invalid text. The error then says "must be", followed by `expected`. */
function schemaFrom<T>(read: (text: string) => T | undefined, expected: string, form?: Item<T>["form"]): Item<T> {
  const schema = v.pipe(
    v.string(),
    v.rawTransform(({ dataset: { value }, addIssue }) => {
      const result = read(value);
      if (result === undefined) addIssue({ message: `must be ${expected}` });
      return result as T;
    }),
  );
  return { ...schema, form };
}

/** Continues the sentence: The option "name" ... Only the schemas of `schemaFrom` repeat the value. */
export const describeIssue = ({ type, message, input }: v.BaseIssue<unknown>): Message =>
  say`${splitAtQuotes(message)}${type === "raw_transform" ? say`, not ${quote(withoutCredentials(String(input)))}` : ""}`;

export const choice = <const T extends string>(...choices: T[]): Item<T> =>
  schemaFrom((text) => choices.find((name) => name === text.toLowerCase()), alternatives(choices), choices);

/** Accepts only text that `pattern` matches, because `Number` would also read "0x10", "1e3" and "". */
const numberIf =
  (pattern: RegExp, isInRange: (value: number) => boolean) =>
  (text: string): number | undefined =>
    pattern.test(text) && isInRange(Number(text)) ? Number(text) : undefined;

const DECIMAL = /^\d+(?:\.\d+)?$/;

export const count = (max = Infinity): Item<number> =>
  schemaFrom(
    numberIf(/^\d+$/, (value) => value <= max),
    max === Infinity ? "a whole number" : `a whole number up to ${max}`,
    "integer",
  );

export const origin = schemaFrom((text) => {
  const url = isUrl(text) ? URL.parse(text) : null;
  return url?.origin;
}, 'an origin such as "https://www.example.com"');

export const instant = schemaFrom((text) => {
  const moment = /^\d{4}-\d\d-\d\d/.test(text)
    ? looseMomentOf(text.length === 10 ? `${text}T00:00Z` : text)
    : undefined;
  return moment && hasTime(moment) ? moment.earliest : undefined;
}, 'an ISO 8601 instant with a zone, such as "2026-06-15T12:00:00Z"');

export const seconds = (min: number): Item<number> =>
  schemaFrom(
    numberIf(DECIMAL, (value) => value >= min && value <= LIMITS.seconds),
    `a number of seconds from ${min} to ${LIMITS.seconds}`,
    "number",
  );

export const hours = schemaFrom(
  numberIf(DECIMAL, (value) => value > 0),
  "a number of hours above 0",
  "number",
);

export const host = schemaFrom((text) => {
  const [, name = "", port = ""] = /^([^\s/@:*?#]+|\[[\da-f:]+\])(:\d+)?$/i.exec(text) ?? [];
  const hostname = URL.parse(`http://${name}`)?.hostname;
  return hostname && hostname + port;
}, 'a host or a host and port, such as "cdn.example.com"');

export const header = v.pipe(
  v.string(),
  // The message must not repeat the value, which may be a secret.
  v.regex(
    /^[\w!#$%&'*+.^`|~-]+ *: *[!-~][\t -~]*$/,
    'must have the form "Name: value", in ASCII and with a value. On a pull request from a fork, a secret is empty',
  ),
  v.transform((text): [name: string, value: string] => [
    text.slice(0, text.indexOf(":")).trim().toLowerCase(),
    text.slice(text.indexOf(":") + 1).trim(),
  ]),
);

export function unknownRule(id: string, ids: string[]): Message {
  const meant = misspellingOf(id, ids);
  return say`names the unknown rule ${quote(id)}.${meant ? say` Did you mean ${quote(meant)}?` : ""} The rules are ${ids.join(", ")}`;
}

export const ruleSetting = v.pipe(
  v.string(),
  v.transform((text) =>
    /^([^:=]*)(?:[:=]|$)([^]*)/
      .exec(text)
      ?.slice(1)
      .map((part) => part.trim()),
  ),
  v.tuple([v.string(), choice("off", ...SEVERITIES)]),
);

export const ruleAndGlob = schemaFrom((text): [rule: string, glob: string] | undefined => {
  // A glob negated by "!" would hide nearly every finding.
  const [, rule, glob] = /^([\w-]+)(?::?\s+|=)([^\s!].*)$/.exec(text) ?? [];
  return rule && glob ? [rule, glob] : undefined;
}, 'a rule and a glob, such as "news-stale archive/**"');
