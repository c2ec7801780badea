// The library. Its types, dist/index.d.ts, are written from the table of options and the report's model.
import { type Given, LIBRARY_OPTIONS, valuesOf } from "./config/options.js";
import { check as run, type Host } from "./engine/check.js";
import { readOptions } from "./engine/options.js";
import type { JsonReport } from "./model/report.js";
import { renderJson } from "./report/json.js";
import { GateError } from "./shared/errors.js";
import { alternatives, quote } from "./shared/text.js";

type Options = Record<string, unknown> & { workspace?: string };

async function checkWith(
  { workspace = process.cwd(), ...options }: Options,
  content?: Host["content"],
  misuse?: string,
): Promise<JsonReport> {
  const given: Given = (name) => valuesOf(name, options[name]);
  const { settings, refusal } = await readOptions(given, content && !options.config ? undefined : workspace);
  const unknown = Object.keys(options).find((name) => !LIBRARY_OPTIONS.some((each) => each === name));
  const problem =
    unknown === undefined ? misuse : `The option ${quote(unknown)} is unknown. Use ${alternatives(LIBRARY_OPTIONS)}.`;
  const report = await run({ settings, refusal: problem ? new GateError(problem) : refusal }, { workspace, content });
  return JSON.parse(renderJson(report)) as JsonReport;
}

export const check = (options: Options = {}): Promise<JsonReport> => checkWith(options);

export function checkSitemap(xml: unknown, options: Options = {}): Promise<JsonReport> {
  if (typeof xml === "string" || xml instanceof Uint8Array) return checkWith(options, Buffer.from(xml));
  return checkWith(
    options,
    undefined,
    'The sitemap must be a string or bytes. Of a Response, pass "await response.text()".',
  );
}
