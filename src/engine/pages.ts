import type { Settings } from "../config/options.js";
import type { Survey } from "../model/survey.js";
import { urlPathOf } from "../shared/paths.js";
import type { OpenSite } from "../io/load.js";
import { faultsOf } from "./judge.js";

/** Adds the pages of the `count` newest articles and of `alsoUrls`, and their faults. */
export async function withPages(
  survey: Survey<OpenSite>,
  count: number,
  settings: Settings,
  alsoUrls: string[] = [],
): Promise<Survey<OpenSite>> {
  if (!count) return survey;
  const { readPages } = await import("../discovery/pages.js");
  const pages = await readPages(
    survey.sites,
    count,
    new Set(alsoUrls.flatMap((url) => urlPathOf(url) ?? [])),
    settings.now,
  );
  const faults = faultsOf(settings, (rule, report, context) => rule.pages?.(pages, report, context));
  return { ...survey, pages: pages.listed, faults: [...survey.faults, ...faults] };
}
