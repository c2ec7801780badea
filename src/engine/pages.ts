// Holds the sitemaps against the site's own pages.
import { pagesToRead } from "../config/options.js";
import { keyOfUrl } from "../discovery/pages/candidates.js";
import { readPages } from "../discovery/pages/find.js";
import type { OpenSite } from "../io/load.js";
import { articlesOf } from "../model/site.js";
import type { Entry } from "../model/sitemap.js";
import type { Survey } from "../model/survey.js";
import { ruleOf } from "../rules/index.js";
import { MISSING_ARTICLE_RULES } from "../rules/missing.js";
import { withoutHidden } from "../rules/support/hidden-faults.js";
import { contextOf, faultsOf } from "./judge.js";
import type { PreparedRun } from "./prepare.js";

interface Choice {
  /** The articles to read before the newest. By default, those that `baseline` lacks. */
  firstUrls?: readonly string[];
  baseline?: Survey | undefined;
}

function chooseFirst({ firstUrls, baseline }: Choice): ((article: Entry) => boolean) | undefined {
  const urls = firstUrls ?? baseline?.sitemaps.flatMap(articlesOf).map(({ label = "" }) => label);
  const keys = new Set(urls?.map(keyOfUrl));
  return urls && (({ label = "" }) => keys.has(keyOfUrl(label)) === Boolean(firstUrls));
}

export async function checkPages(
  survey: Survey<OpenSite>,
  choice: Choice,
  { settings, ignorer }: PreparedRun,
): Promise<Survey<OpenSite>> {
  const count = pagesToRead(settings);
  if (!count) return survey;
  const urlErrors = survey.faults.filter(({ element, rule }) => element === "loc" && ruleOf(rule).severity === "error");
  const { isOn } = contextOf(settings);
  const read = await readPages(
    survey.sites,
    {
      count,
      isFirst: chooseFirst(choice),
      faultyUrls: new Set(urlErrors.map(({ article }) => article)),
      baseline: choice.baseline?.sitemaps ?? [],
      // With a doubt, there may be a news sitemap that was not read.
      findsUnlisted: !survey.doubts.length && MISSING_ARTICLE_RULES.some(({ id }) => isOn(id)),
    },
    settings,
  );
  // An article that is left out on purpose must not count towards an error for the whole site.
  const unlisted = read.unlisted.filter(({ url }) => !MISSING_ARTICLE_RULES.some(({ id }) => ignorer.excuses(id, url)));
  const faults = faultsOf(settings, (rule, report, context) => rule.pages?.({ ...read, unlisted }, report, context));
  const all = faults.length ? withoutHidden([...survey.faults, ...faults], ruleOf) : survey.faults;
  return { ...survey, pages: read.listed, faults: all };
}
