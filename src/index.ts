// The library. Its types in dist/index.d.ts are generated from config/options.ts and model/report.ts.
import { isArrayBuffer, isUint8Array } from "node:util/types";
import { LIBRARY_OPTIONS } from "./config/options.js";
import { type FileValues, valuesOf } from "./config/parse.js";
import { check as run, type Host } from "./engine/check.js";
import { readOptions } from "./engine/options.js";
import { testArticlesAt } from "./model/rehearsal.js";
import type { JsonReport, TestArticle } from "./model/report.js";
import { renderJson } from "./report/json.js";
import { GateError, messageOf } from "./shared/errors.js";
import { quote, say } from "./shared/message.js";
import { alternatives } from "./shared/text.js";

type Options = Record<string, unknown> | null;

async function checkWith(
  options: Options | undefined,
  content?: Host["content"],
  isRehearsal = false,
): Promise<JsonReport> {
  const { workspace: folder, ...rest } = options ?? {};
  const values: FileValues = {};
  let workspace = process.cwd();
  // Without this test, a call such as check(new URL(…)) would have no options and would check the current folder.
  const isOptions = Object.prototype.toString.call(options ?? {}) === "[object Object]";
  let problem = isOptions ? undefined : say`The options must be an object, such as "{ sitemaps: url }".`;
  try {
    workspace = valuesOf("workspace", folder)[0] ?? workspace;
    for (const [key, value] of isOptions ? Object.entries(rest) : []) {
      const name = LIBRARY_OPTIONS.find((each) => each === key);
      if (name) values[name] = valuesOf(name, value);
      else problem = say`The option ${quote(key)} is unknown. Use ${alternatives(LIBRARY_OPTIONS)}.`;
    }
  } catch (error) {
    problem = error instanceof GateError ? error.reason : messageOf(error);
  }
  const { settings, refusal } = await readOptions(
    (name) => values[name] ?? [],
    content && !values.config?.length ? undefined : workspace,
  );
  // A sitemap in memory needs no command to be run.
  const inMemory = content && { start: undefined, rehearse: undefined, isRehearsal };
  const report = await run(
    { settings: { ...settings, ...inMemory }, refusal: problem ? new GateError(problem) : refusal },
    { workspace, content },
  );
  return JSON.parse(renderJson(report)) as JsonReport;
}

export const check = (options?: Options): Promise<JsonReport> => checkWith(options);

const isResponse = (value: unknown): value is Response => typeof (value as Response | null)?.arrayBuffer === "function";

async function bytesOf(sitemap: unknown): Promise<Buffer> {
  // Unlike `instanceof`, these also work for values from another VM context, as under Jest.
  if (typeof sitemap === "string" || isUint8Array(sitemap)) return Buffer.from(sitemap);
  if (isArrayBuffer(sitemap)) return Buffer.from(sitemap);
  if (!isResponse(sitemap)) throw new GateError("The sitemap must be a string, bytes or a Response.");
  if (sitemap.status >= 300) throw new GateError(`The Response has the status ${sitemap.status}, and so no sitemap.`);
  return Buffer.from(await sitemap.arrayBuffer());
}

export const checkSitemap = (xml: unknown, options?: Options): Promise<JsonReport> =>
  checkWith(options, () => bytesOf(xml));

export function rehearse(
  render: (articles: TestArticle[], now: Date) => unknown,
  options?: Options,
): Promise<JsonReport> {
  async function content(now: number): Promise<Buffer> {
    try {
      return await bytesOf(await render(testArticlesAt(now), new Date(now)));
    } catch (error) {
      throw error instanceof GateError
        ? error
        : new GateError(say`"render" failed with ${quote(messageOf(error), 300)}.`);
    }
  }
  return checkWith(options, content, true);
}
