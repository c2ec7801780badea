// The library. Its types in dist/index.d.ts are generated from config/options.ts and model/report.ts.
import { isArrayBuffer, isUint8Array } from "node:util/types";
import { LIBRARY_OPTIONS } from "./config/options.js";
import { type FileValues, valuesOf } from "./config/parse.js";
import { check as run, type Host } from "./engine/check.js";
import { readOptions } from "./engine/options.js";
import type { JsonReport } from "./model/report.js";
import { renderJson } from "./report/json.js";
import { GateError, messageOf } from "./shared/errors.js";
import { alternatives, quote } from "./shared/text.js";

type Options = Record<string, unknown> | null;

async function checkWith(
  options: Options | undefined,
  content?: Host["content"],
  argumentProblem?: string,
): Promise<JsonReport> {
  const { workspace: folder, ...rest } = options ?? {};
  const values: FileValues = {};
  let workspace = process.cwd();
  // Without this test, a call such as check(new URL(…)) would have no options and would check the current folder.
  const isOptions = Object.prototype.toString.call(options ?? {}) === "[object Object]";
  let problem = isOptions ? argumentProblem : 'The options must be an object, such as "{ sitemaps: url }".';
  try {
    workspace = valuesOf("workspace", folder)[0] ?? workspace;
    for (const [key, value] of isOptions ? Object.entries(rest) : []) {
      const name = LIBRARY_OPTIONS.find((each) => each === key);
      if (name) values[name] = valuesOf(name, value);
      else problem = `The option ${quote(key)} is unknown. Use ${alternatives(LIBRARY_OPTIONS)}.`;
    }
  } catch (error) {
    problem = messageOf(error);
  }
  const { settings, refusal } = await readOptions(
    (name) => values[name] ?? [],
    content && !values.config?.length ? undefined : workspace,
  );
  const report = await run({ settings, refusal: problem ? new GateError(problem) : refusal }, { workspace, content });
  return JSON.parse(renderJson(report)) as JsonReport;
}

export const check = (options?: Options): Promise<JsonReport> => checkWith(options);

export function checkSitemap(xml: unknown, options?: Options): Promise<JsonReport> {
  // Unlike `instanceof`, these also work for values from another VM context, as under Jest.
  if (typeof xml === "string" || isUint8Array(xml)) return checkWith(options, Buffer.from(xml));
  if (isArrayBuffer(xml)) return checkWith(options, Buffer.from(xml));
  return checkWith(
    options,
    undefined,
    'The sitemap must be a string or bytes. Of a Response, pass "await response.text()".',
  );
}
