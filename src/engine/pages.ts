// Compares each listed article with its page, and the sitemaps' list with the site's own.
import { pagesToRead, type Settings } from "../config/options.js";
import { keyOfUrl } from "../discovery/pages/context.js";
import { readPages } from "../discovery/pages/find.js";
import type { OpenSite } from "../io/load.js";
import { articlesOf } from "../model/site.js";
import type { Entry } from "../model/sitemap.js";
import type { Survey } from "../model/survey.js";
import { ruleOf } from "../rules/index.js";
import { MISSING_ARTICLE_RULES } from "../rules/missing.js";
import { withoutHidden } from "../rules/support/hidden-faults.js";
import { faultsOf, rulesThatAreOn } from "./judge.js";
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

export const looksForMissing = (settings: Settings): boolean =>
  rulesThatAreOn(settings).some((rule) => MISSING_ARTICLE_RULES.includes(rule));

export async function checkPages(
  survey: Survey<OpenSite>,
  choice: Choice,
  { settings, ignorer }: PreparedRun,
): Promise<Survey<OpenSite>> {
  if (!pagesToRead(settings)) return survey;
  const urlErrors = survey.faults.filter(({ element, rule }) => element === "loc" && ruleOf(rule).severity === "error");
  const faultyUrls = new Set(urlErrors.map(({ article }) => article));
  // With a doubt, there may be a news sitemap that was not read.
  const findsMissing = !survey.doubts.length && looksForMissing(settings);
  const pages = await readPages({
    sites: survey.sites,
    baseline: choice.baseline?.sitemaps ?? [],
    settings,
    isFirst: chooseFirst(choice),
    hasFaultyUrl: (article) => faultyUrls.size > 0 && faultyUrls.has(article.label),
    isLeftOut: findsMissing ? (url) => MISSING_ARTICLE_RULES.some(({ id }) => ignorer.isIgnored(id, url)) : undefined,
  });
  const faults = faultsOf(settings, (rule, report, context) => rule.pages?.(pages, report, context));
  return {
    ...survey,
    pages,
    faults: faults.length ? withoutHidden([...survey.faults, ...faults]) : survey.faults,
  };
}
