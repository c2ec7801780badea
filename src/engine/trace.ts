// Adds to each fault where a person must look: the line to edit, or the code that selects the articles.
import { repositoryOf } from "../discovery/disk/search.js";
import type { Fault, WrittenIn } from "../model/fault.js";
import type { Survey } from "../model/survey.js";
import { ruleOf } from "../rules/index.js";
import type { PreparedRun } from "./prepare.js";

/** For the faults of one cause in one sitemap. */
function findWhereWritten(faults: [Fault, ...Fault[]], { pages }: Survey): WrittenIn {
  const [{ rule, in: document, element }] = faults;
  const writtenIn = faults.every((fault) => fault.writtenIn) ? faults[0].writtenIn : ruleOf(rule).writtenIn;
  if (typeof writtenIn !== "function") return writtenIn;
  const read = pages?.listed.filter(({ file, state }) => file.source === document.source && state !== "walled") ?? [];
  return writtenIn({ element, isInMostPages: faults.length > Math.max(1, read.length / 2) });
}

function mayLeadToSource({ rule, at, writtenIn: own }: Fault): boolean {
  const { writtenIn, explainsUnread, site } = ruleOf(rule);
  return Boolean(own ?? writtenIn ?? explainsUnread ?? (at && site));
}

/** The sources are read only if some fault may lead to one. */
export async function traceToSources(survey: Survey, { scope, changedFiles }: PreparedRun): Promise<Survey> {
  // A regression may be in a file that only the baseline has.
  const faults = survey.faults.filter(({ rule }) => ruleOf(rule).writtenIn ?? !ruleOf(rule).change);
  if (!faults.some(mayLeadToSource)) return survey;
  const { trace } = await import("../repository/trace.js");
  const repository = await repositoryOf(scope);
  const traced = await trace(
    faults,
    survey.sites,
    (cause) => findWhereWritten(cause, survey),
    repository,
    changedFiles,
  );
  return { ...survey, faults: survey.faults.map((fault) => traced.get(fault) ?? fault) };
}
