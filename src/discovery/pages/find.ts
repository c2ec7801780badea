// Reads the pages of a survey: those that its sitemaps list, and those that they may have left out.
import pLimit from "p-limit";
import type { Settings } from "../../config/options.js";
import type { OpenSite } from "../../io/load.js";
import type { Deployment } from "../../model/deployment.js";
import type { Pages } from "../../model/page.js";
import { articlesOf, testArticlesOf } from "../../model/site.js";
import { memoize } from "../../shared/collections.js";
import { LIMITS } from "../../shared/limits.js";
import { readOtherForms, readUnlistedPages } from "./candidates.js";
import { type ListedPage, readListedPages } from "./listed.js";
import { readHomePage } from "./read.js";
import type { PageReading, PageRequest } from "./request.js";
import { skipAppShells, skipUncertainFailures } from "./skip.js";
import { findRecentArticles, isTestPage, withoutListedHeadlines } from "./unlisted.js";

async function findNoindexEverywhere(pages: readonly ListedPage[], { homeOf }: PageReading): Promise<Set<Deployment>> {
  const deployments = new Set<Deployment>();
  for (const site of new Set(pages.map((page) => page.site))) {
    const facts = pages.flatMap((page) => (page.site === site && page.facts) || []);
    if (facts.length && facts.every(({ noindexMeta }) => noindexMeta) && (await homeOf(site))?.noindexMeta)
      deployments.add(site.deployment);
  }
  return deployments;
}

export async function readPages(sites: readonly OpenSite[], request: PageRequest, settings: Settings): Promise<Pages> {
  const homeOf = memoize((site: OpenSite) => readHomePage(site, settings.now));
  const reading = { ...request, sites, settings, homeOf, limit: pLimit(LIMITS.parallelRequests) };
  // The home page is asked for first, since the feeds and their articles must wait for it.
  const [candidates, ofArticles, ofTests] = await Promise.all([
    readUnlistedPages(reading),
    readListedPages(articlesOf, reading),
    readListedPages(testArticlesOf, reading),
  ]);
  const noindexEverywhere = await findNoindexEverywhere(ofArticles, reading);
  const recent = findRecentArticles([...candidates, ...(await readOtherForms(ofArticles, reading))], settings);

  const pages = [...skipAppShells(ofArticles), ...ofTests];
  const isCountGiven = settings["check-articles"] !== undefined;
  // On a quiet day, the page of a test article shows as well that this is where articles are.
  const found = [...recent, ...candidates.flatMap((page) => (isTestPage(page, settings) ? page[0] : []))];
  const certain = isCountGiven
    ? pages
    : skipUncertainFailures(pages, new Set(found.map(({ site }) => site.deployment)));
  // Of a test article's page, only that it exists is checked.
  const listed = certain.filter((page, index) => index < ofArticles.length || page.failure);
  return { listed, unlisted: withoutListedHeadlines(recent, listed, sites), noindexEverywhere };
}
