// The formats of a report. Each is loaded only when it is asked for.
import type { Settings } from "../config/options.js";
import type { Report } from "../model/report.js";

type Format = Settings["format"];

const RENDERERS: Record<Format, () => Promise<(report: Report, useColor: boolean) => string>> = {
  text: async () => (await import("./text.js")).renderText,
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

export const render = async (format: Format, report: Report, useColor = false): Promise<string> =>
  (await RENDERERS[format]())(report, useColor);
