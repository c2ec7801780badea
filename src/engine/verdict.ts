// Pass, fail, or no verdict at all.
import type { Settings } from "../config/options.js";
import { checkedFilesOf, shortfallOf, TEMPLATE } from "../model/site.js";
import type { Survey } from "./survey.js";
import { plural, quotePath } from "../shared/text.js";
import type { Cause, Report } from "../model/report.js";

const BLOCKING = { error: ["error"], warning: ["error", "warning"], never: [] as string[] };

function nothingFound({ sites }: Survey, { sitemaps: targets }: Settings): string {
  const where = targets.length ? `in ${targets.slice(0, 5).map(quotePath).join(", ")}` : "in the workspace";
  const templates = sites.flatMap(({ skipped }) => skipped).filter(({ reason }) => reason === TEMPLATE).length;
  const besides = templates ? `, only ${plural(templates, "unrendered template")}` : "";
  return `No news sitemap found ${where}${besides}. Run the check after the build, or name the file in "sitemaps".`;
}

/** Why a run in which nothing blocks is still no pass. */
function obstacle(survey: Survey, settings: Settings): string | undefined {
  const { sitemaps } = survey;
  const [first] = sitemaps;
  const barren = survey.sites.find((site) => site.obstacle);
  if (barren) return barren.obstacle;
  if (!first) return nothingFound(survey, settings);
  if (sitemaps.every(({ kind }) => kind !== "news")) {
    const why = first.failure
      ? `${quotePath(first.place.source)} ${first.failure.reason}`
      : `${quotePath(first.place.source)}: ${first.sitemap?.defects[0]?.message ?? ""}`;
    return `No news sitemap could be ${first.failure ? "fetched" : "read"}. ${why}`;
  }
  for (const file of checkedFilesOf(survey.sites)) {
    const stop = shortfallOf(file);
    // With the finding in sight, "fail-on" and "rules" decide. Out of sight, or at a limit, nobody has decided.
    if (stop && (stop.kind === "limit" || !file.faults.some(({ message }) => message === stop.message))) {
      return `${quotePath(file.place.source)} was not read to its end. ${stop.message}`;
    }
  }
  return undefined;
}

export function verdictOn(survey: Survey, causes: Cause[], settings: Settings): Pick<Report, "result" | "error"> {
  if (causes.some(({ known, severity }) => !known && BLOCKING[settings["fail-on"]].includes(severity)))
    return { result: "fail" };
  const error = obstacle(survey, settings);
  return error === undefined ? { result: "pass" } : { result: "error", error };
}
