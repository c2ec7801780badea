// Reads a site's pages, and sets the articles that its news sitemaps list beside those that it shows by itself.
import pLimit from "p-limit";
import type { OpenSite } from "../../io/load.js";
import type { Deployment } from "../../model/deployment.js";
import type { Pages, PageState, RecentArticle } from "../../model/page.js";
import { articlesOf, testArticlesOf, wasRead } from "../../model/site.js";
import { groupBy, memoize } from "../../shared/collections.js";
import { LIMITS } from "../../shared/limits.js";
import type { PageContext, PageRequest } from "./context.js";
import { joinEditions } from "./editions.js";
import { type ListedPage, readListed, settleListed } from "./listed.js";
import { readPage } from "./read.js";
import { findShownArticles, originOfSite, readHomePage } from "./shown.js";
import { findUnlisted } from "./unlisted.js";

function contextOf(request: PageRequest): PageContext {
  const { settings } = request;
  // A host has its own limit. With twice as many, its next request is ready while a page is parsed or redirected.
  const limit = pLimit(2 * LIMITS.parallelRequests);
  const answers = new Map<string, Promise<PageState>>();
  const homeOf = memoize((site: OpenSite) =>
    readHomePage(site, new URL(originOfSite(site, settings.site) + site.deployment.base), settings.now),
  );
  const shownOn = memoize((site: OpenSite) => findShownArticles(site, context));
  const firstByRoot = groupBy(request.sites, ({ deployment }) => deployment.root);
  const context: PageContext = {
    ...request,
    homeOf,
    // Files that were named one by one are a site each, though they lie in one folder.
    shownOn: (site) => shownOn(site.isWhole ? site : (firstByRoot.get(site.deployment.root)?.[0] ?? site)),
    read(page) {
      const key = `${page.place.source} ${page.url.href}`;
      const answer = answers.get(key) ?? limit(readPage, page, settings.now);
      answers.set(key, answer);
      return answer;
    },
  };
  return context;
}

async function findNoindexEverywhere(pages: readonly ListedPage[], { homeOf }: PageContext): Promise<Set<Deployment>> {
  const deployments = new Set<Deployment>();
  for (const site of new Set(pages.map((page) => page.site))) {
    const facts = pages.flatMap((page) => (page.site === site && page.facts) || []);
    if (facts.length && facts.every(({ noindexMeta }) => noindexMeta) && (await homeOf(site)).facts?.noindexMeta)
      deployments.add(site.deployment);
  }
  return deployments;
}

/** Only where all of a site's news sitemaps were read can the gate tell that none lists a page. */
const isFullyKnown = ({ isWhole, sitemaps }: OpenSite): boolean =>
  isWhole && sitemaps.length > 0 && sitemaps.every(wasRead);

export async function readPages(request: PageRequest): Promise<Pages> {
  const context = contextOf(request);
  const whole = request.isLeftOut ? request.sites.filter(isFullyKnown) : [];
  // The home page is asked for first, since the feeds and their articles must wait for it.
  const [unlisted, ofArticles, ofTests] = await Promise.all([
    Promise.all(whole.map(async (site) => ({ site, ...(await findUnlisted(site, context)) }))),
    readListed(articlesOf, context),
    readListed(testArticlesOf, context),
  ]);
  const recentOn = (site: OpenSite): RecentArticle[] => unlisted.find((each) => each.site === site)?.recent ?? [];
  const settled = await settleListed([...ofArticles, ...ofTests], recentOn, context);
  // Of a test article's page, only that it exists is checked.
  const listed = settled.filter(({ state }, index) => index < ofArticles.length || state === "dead");

  const editions = unlisted.map(async ({ site, recent, hasDates, isWalled }) => {
    const own = listed.filter((page) => page.site === site);
    if (isWalled && !own.some(({ facts }) => facts)) return [];
    const showsDatedPages = own.some(({ facts }) => facts?.published.flat()[0]) && (await context.shownOn(site)).length;
    const { facts } = await context.homeOf(site);
    return hasDates || showsDatedPages ? joinEditions(site, recent, own, facts?.language, request.settings.now) : [];
  });
  return {
    listed,
    testPages: settled.slice(ofArticles.length).filter(({ state }) => state === "article" || state === "moved").length,
    editions: (await Promise.all(editions)).flat(),
    noindexEverywhere: await findNoindexEverywhere(listed, context),
  };
}
