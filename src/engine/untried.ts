// Finds the changes of a pull request that today's articles do not try.
import { dirname, resolve } from "node:path";
import { repositoryOf } from "../discovery/disk/search.js";
import { articlesOf, wasRead } from "../model/site.js";
import type { Survey } from "../model/survey.js";
import { withImports } from "../repository/imports.js";
import { RULES } from "../rules/index.js";
import type { ChangedGenerator, Rule } from "../rules/support/rule.js";
import { uniqueBy } from "../shared/collections.js";
import { faultsOf } from "./judge.js";
import type { PreparedRun } from "./prepare.js";

/** With no article, nothing is tried. With only plain headlines, the escaping is not. GitHub is asked last. */
async function findChanges({ sitemaps, findGenerators }: Survey, run: PreparedRun): Promise<ChangedGenerator[]> {
  const articles = sitemaps.flatMap(articlesOf);
  if (!sitemaps.length || !sitemaps.every(wasRead)) return [];
  if (articles.some(({ title }) => /[&<]/.test(title?.text ?? ""))) return [];
  const generators = (await findGenerators()).filter(({ writesTags }) => writesTags || !articles.length);
  const changed = new Set(generators.length ? await run.changedFiles?.() : []);
  if (!changed.size) return [];
  const repository = await repositoryOf(run.scope);
  const changes = generators.flatMap((generator) => {
    const { checkout } = repository.sourcesAround(dirname(resolve(run.workspace, generator.source)));
    const paths = articles.length ? [generator.path] : withImports([generator.path], checkout);
    const path = paths.find((each) => changed.has(each));
    return path ? { generator, changed: checkout.prefix + path } : [];
  });
  return uniqueBy(changes, (change) => change.changed);
}

/** This comes after the comparison, because a baseline cannot know a fault of the pull request itself. */
export async function addUntried(survey: Survey, run: PreparedRun): Promise<Survey> {
  const { settings, ignorer } = run;
  const fresh = survey.faults.filter(({ isKnown }) => !isKnown);
  const isWanted = ({ id, untried, yieldsTo }: Rule): boolean =>
    untried !== undefined && settings.rules.get(id) !== "off" && !fresh.some(({ rule }) => yieldsTo?.includes(rule));
  const wanted = RULES.filter(isWanted);
  const changes = wanted.length ? await findChanges(survey, run) : [];
  const found = faultsOf(settings, (rule, report) => {
    if (wanted.includes(rule)) rule.untried?.(changes, report, survey);
  });
  return { ...survey, faults: [...survey.faults, ...ignorer.sift(found)] };
}
