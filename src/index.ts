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
import { LIMITS } from "./shared/limits.js";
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

/** One byte past the limit shows that a sitemap is too large. */
const MOST_BYTES = LIMITS.fileBytes + 1;

async function startOf(body: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const chunks = body[Symbol.asyncIterator]();
  const parts: Uint8Array[] = [];
  for (let size = 0, next; size < MOST_BYTES && !(next = await chunks.next()).done; size += next.value.length)
    parts.push(next.value);
  // Not awaited, because the body of a clone ends only when that of its original does.
  chunks.return?.().catch(() => undefined);
  return Buffer.concat(parts);
}

async function bytesOf(sitemap: unknown): Promise<Buffer> {
  if (typeof sitemap === "string") return Buffer.from(sitemap.slice(0, MOST_BYTES));
  // Unlike `instanceof`, these also work for values from another VM context, as under Jest.
  if (isUint8Array(sitemap)) return Buffer.from(sitemap.subarray(0, MOST_BYTES));
  if (isArrayBuffer(sitemap)) return bytesOf(new Uint8Array(sitemap));
  if (!isResponse(sitemap)) throw new GateError("The sitemap must be a string, bytes or a Response.");
  if (sitemap.status >= 300) throw new GateError(`The Response has the status ${sitemap.status}, and so no sitemap.`);
  if (sitemap.bodyUsed) throw new GateError("The body of the Response was already read. Pass a clone of it.");
  try {
    // The Response of a polyfill or a mock may have no stream.
    const { body } = sitemap;
    return await (body?.[Symbol.asyncIterator] ? startOf(body) : sitemap.arrayBuffer().then(bytesOf));
  } catch (error) {
    throw new GateError(say`The body of the Response cannot be read: ${quote(messageOf(error), 300)}.`);
  }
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
