// The formats of a report. All but the text are loaded only when they are asked for.
import type { Settings } from "../config/options.js";
import type { Report } from "../model/report.js";
import { type Paint, renderText } from "./text.js";

type Format = Settings["format"];

const RENDERERS: Record<Format, () => Promise<(report: Report, paint?: Paint) => string>> = {
  text: () => Promise.resolve(renderText),
  json: async () => (await import("./json.js")).renderJson,
  markdown: async () => {
    const { renderMarkdown } = await import("./markdown.js");
    return (report) => renderMarkdown(report);
  },
  junit: async () => (await import("./junit.js")).renderJunit,
  sarif: async () => (await import("./sarif.js")).renderSarif,
};

const BY_ENDING: Record<string, Format> = { ".sarif": "sarif", ".xml": "junit" };

export const formatOfFile = (path: string): Format =>
  Object.entries(BY_ENDING).find(([ending]) => path.toLowerCase().endsWith(ending))?.[1] ?? "json";

export const render = async (format: Format, report: Report, paint?: Paint): Promise<string> =>
  (await RENDERERS[format]())(report, paint);
