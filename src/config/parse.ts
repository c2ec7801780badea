// Validates the options from Action inputs, flags, the configuration file or a library call, and returns the settings.
import { fileURLToPath } from "node:url";
import { isDate, isSet } from "node:util/types";
import { GateError } from "../shared/errors.js";
import { list, type Message, quote, say } from "../shared/message.js";
import { ALL_OPTIONS, type Option, type OptionName, OPTIONS, type Settings } from "./options.js";
import { unknownRule } from "./values.js";

export interface Parsed {
  /** An invalid option has its default here, so that options such as `format` still apply to the error's report. */
  settings: Settings;
  /** Says which options are invalid. */
  refusal: GateError | undefined;
}

/** Returns the values that the user gave for an option, as an input, a flag or an argument of the library. */
export type Given = (name: OptionName) => readonly string[];

export type FileValues = Partial<Record<OptionName, string[]>>;

/** Turns a value of any type into a list of strings. A map gives `key: value` strings. Blank strings are dropped. */
export function valuesOf(name: string, data: unknown): string[] {
  if (data === undefined || data === null) return [];
  if (Array.isArray(data) || isSet(data))
    return [...(data as Iterable<unknown>)].flatMap((item) => valuesOf(name, item));
  if (isDate(data)) return [JSON.stringify(data).replaceAll('"', "")];
  if (data instanceof URL) return [data.protocol === "file:" ? fileURLToPath(data) : data.href];
  const kind = Object.prototype.toString.call(data).slice("[object ".length, -1);
  if (["Object", "Map", "Headers"].includes(kind)) {
    const pairs = kind === "Object" ? Object.entries(data) : [...(data as Map<string, unknown>)];
    // A key without a value is kept so that validation rejects it. It may be a header whose secret is missing.
    return pairs.flatMap(([key, value]) =>
      value === undefined || value === null || value === ""
        ? [`${key}:`]
        : valuesOf(name, value).map((item) => `${key}: ${item}`),
    );
  }
  if (typeof data !== "string" && typeof data !== "number" && typeof data !== "bigint" && typeof data !== "boolean")
    throw new GateError(say`The option ${quote(name)} must be text, a number, a list or a map. Its type is ${kind}.`);
  const text = String(data);
  const lines = (OPTIONS as Record<string, Option>)[name]?.isList ? text.split(/\r?\n/) : [text];
  return lines.map((line) => line.trim()).filter(Boolean);
}

export function problemWith(name: OptionName, values: string[], ruleIds: string[]): Message | undefined {
  try {
    const value = OPTIONS[name].read(values);
    const pairs = name === "rules" || name === "ignore" ? [...(value as Iterable<[string, string]>)] : [];
    const unknown = pairs.find(([id]) => !ruleIds.includes(id));
    return unknown && say`The option ${quote(name)} ${unknownRule(unknown[0], ruleIds)}.`;
  } catch (error) {
    return say`The option ${quote(name)} ${(error as GateError).reason}.`;
  }
}

/** An input or a flag replaces the file's value, but `rules` merge. */
export function parseOptions(
  given: Given,
  file: FileValues,
  { ruleIds, now }: { ruleIds: string[]; now: number },
): Parsed {
  const problems: Message[] = [];
  const entries = ALL_OPTIONS.map(([name, option]) => {
    const own = valuesOf(name, given(name));
    const values = own.length && name !== "rules" ? own : [...(file[name] ?? []), ...own];
    const problem = problemWith(name, values, ruleIds);
    if (problem) problems.push(problem);
    return [name, option.read(problem ? [] : values)];
  });
  const read = Object.fromEntries(entries) as Omit<Settings, "now"> & { now: number | undefined };
  if (read.rehearse !== undefined && read.fix)
    problems.push(say`"rehearse" checks a copy that is thrown away, so "fix" would repair nothing. Use one of them.`);
  return {
    settings: {
      ...read,
      isRehearsal: read.rehearse !== undefined,
      now: read.now ?? now,
      fetchableSite: valuesOf("site", given("site")).length ? read.site : [],
    },
    refusal: problems.length ? new GateError(list(problems, " ", " ")) : undefined,
  };
}
