import { isProduction } from "../model/deployment.js";
import type { Survey } from "../model/survey.js";
import type { Run } from "../config/run.js";
import { faultsOf } from "./judge.js";

/** Adds what Search Console says of the sites that are production, and its faults. */
export async function checkSearchConsole(survey: Survey, run: Run): Promise<Survey> {
  const token = run.settings["search-console-token"];
  const sites = survey.sites.filter(({ deployment }) => isProduction(deployment));
  if (!token || !sites.length) return survey;
  const google = await (await import("../google/search-console.js")).askGoogle(sites, token, run);
  const faults = faultsOf(run.settings, (rule, report, context) => rule.google?.(google, report, context));
  return { ...survey, google, faults: [...survey.faults, ...faults] };
}
