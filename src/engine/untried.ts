// Finds the changes of a pull request that today's articles do not try.
import { dirname, resolve } from "node:path";
import { repositoryOf } from "../discovery/disk/search.js";
import { articlesOf, needsEscaping, wasRead } from "../model/site.js";
import type { Survey } from "../model/survey.js";
import { withImports } from "../repository/imports.js";
import { newsUnchecked } from "../rules/counts.js";
import type { ChangedGenerator } from "../rules/support/rule.js";
import { uniqueBy } from "../shared/collections.js";
import { faultsOf, rulesThatAreOn } from "./judge.js";
import type { PreparedRun } from "./prepare.js";

/** With a new fault of these rules, the generator is known to be broken, and is not merely untried. */
const LOST_ARTICLE_RULES = ["news-articles-missing", "baseline-articles-dropped"];

/** With no article, nothing is tried. With only plain headlines, the escaping is not. GitHub is asked last. */
async function findChanges({ sitemaps, findGenerators }: Survey, run: PreparedRun): Promise<ChangedGenerator[]> {
  const articles = sitemaps.flatMap(articlesOf);
  if (!sitemaps.length || !sitemaps.every(wasRead)) return [];
  if (articles.some(needsEscaping)) return [];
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
  const hasLostArticles = survey.faults.some(({ rule, isKnown }) => !isKnown && LOST_ARTICLE_RULES.includes(rule));
  if (hasLostArticles || !rulesThatAreOn(settings).includes(newsUnchecked)) return survey;
  const changes = await findChanges(survey, run);
  const found = faultsOf(settings, (rule, report) => rule.untried?.(changes, report, survey));
  return { ...survey, faults: [...survey.faults, ...ignorer.withoutIgnored(found)] };
}
