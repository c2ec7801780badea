// Chooses the pages to read, and decides what their answers show about the site.
import pLimit from "p-limit";
import type { Settings } from "../../config/options.js";
import type { OpenSite } from "../../io/load.js";
import type { Page, PageAnswer, Pages, UnlistedArticle } from "../../model/page.js";
import { mentionsTestArticle } from "../../model/rehearsal.js";
import { articlesOf, type SiteFile, testArticlesOf } from "../../model/site.js";
import { type Entry, isAddressed } from "../../model/sitemap.js";
import { groupBy, memoize } from "../../shared/collections.js";
import { middleOf } from "../../shared/dates.js";
import { isSameSite, originOf } from "../../shared/hosts.js";
import { LIMITS } from "../../shared/limits.js";
import type { Message } from "../../shared/message.js";
import { foldText } from "../../shared/text.js";
import { readHomePage, readPage } from "./read.js";
import { type Candidate, confirm, findCandidates, isFullyKnown, keyOfUrl } from "./unlisted.js";

export interface PageRequest {
  readonly count: number;
  /** The articles to read before the others. */
  readonly isFirst?: ((article: Entry) => boolean) | undefined;
  /** The URLs that already have an error, which their pages would only repeat. */
  readonly faultyUrls: ReadonlySet<string | undefined>;
  readonly baseline: readonly SiteFile[];
  /** Whether to look for articles that are not listed. */
  readonly findsUnlisted: boolean;
}

type Listing = Omit<Page, keyof PageAnswer> & { site: OpenSite };

/** One URL, in each sitemap that lists it. */
type Versions = [Listing, ...Listing[]];

function chooseListed(
  sites: readonly OpenSite[],
  entriesOf: (file: SiteFile) => Entry[],
  { count, isFirst, faultyUrls }: PageRequest,
): Versions[] {
  const ranked = sites.flatMap((site) =>
    site.sitemaps.flatMap((file) =>
      entriesOf(file).map((article) => {
        const { published } = article;
        return { site, file, article, first: Number(isFirst?.(article) ?? 0), at: published ? middleOf(published) : 0 };
      }),
    ),
  );
  const chosen = new Map<string, Versions>();
  for (const { site, file, article } of ranked.sort((a, b) => b.first - a.first || b.at - a.at)) {
    if (!isAddressed(article) || faultyUrls.has(article.label)) continue;
    const key = `${file.origin ?? ""} ${article.loc.text}`;
    if (chosen.size === count && !chosen.has(key)) break;
    const { deployment } = site;
    const place = deployment.pageAt(article.loc.text);
    if (place) chosen.set(key, [{ site, file, article, place, deployment }, ...(chosen.get(key) ?? [])]);
  }
  return [...chosen.values()];
}

/** Of two versions of a sitemap, such as a source and its build, only one may have the pages beside it. */
async function readListed(versions: Versions, now: number): Promise<Listing & PageAnswer> {
  const listing = versions.findLast(({ place }) => !place.failure) ?? versions[0];
  const { address, title } = listing.article;
  return { ...listing, ...(await readPage({ ...listing, address, headline: title?.text }, now)) };
}

/** A site that is rendered in the browser sends one page for every URL. Only a `noindex` in it is about the article. */
function skipAppShells(pages: readonly Page[]): Page[] {
  const stating = pages.filter(({ facts }) => facts && !facts.noindexMeta && (facts.canonical ?? facts.titles[0]));
  const alike = [...groupBy(stating, ({ facts }) => JSON.stringify(facts)).values()];
  const shells = new Set(alike.filter((group) => group.length > 1 && !group[0].facts?.published.flat()[0]).flat());
  const skipped = "is the same page as other articles get, so it is probably rendered in the browser.";
  return pages.map((page) => (shells.has(page) ? skip(page, skipped) : page));
}

const skip = ({ file, article, place, deployment }: Page, skipped: Message): Page => ({
  file,
  article,
  place,
  deployment,
  skipped,
});

/** The origin and the top folder of an article's URL. The home page has none. */
function sectionOf({ file, article: { address }, deployment: { base } }: Page): string | undefined {
  const path = address.path.slice(address.path.startsWith(base) ? base.length : 1);
  return path ? `${file.origin ?? ""} ${address.origin}/${/^[^/?]*(?=\/[^?])/.exec(path)?.[0] ?? ""}` : undefined;
}

/** Sitemaps are often built or served apart from their pages. So a page is missing only where others like it are there. */
function skipUncertainFailures(pages: readonly Page[], recent: readonly UnlistedArticle[]): Page[] {
  const present = pages.filter((page) => (page.facts ?? page.redirect) && sectionOf(page));
  const sections = new Set(present.map(sectionOf));
  const withArticles = new Set(recent.map(({ site }) => site.deployment));
  for (const { deployment } of present) withArticles.delete(deployment);
  return pages.map((page) => {
    const { failure, deployment } = page;
    // Some firewalls answer 406 to a program that they do not know.
    if (failure?.status && (failure.status >= 500 || failure.status === 406)) return skip(page, failure.reason);
    const isCertain = !failure || sections.has(sectionOf(page)) || withArticles.has(deployment);
    return isCertain ? page : skip(page, "is not here, and no page like it is. It may be rendered elsewhere.");
  });
}

export async function readPages(sites: readonly OpenSite[], request: PageRequest, settings: Settings): Promise<Pages> {
  const { now } = settings;
  const limit = pLimit(LIMITS.parallelRequests);
  const homeOf = memoize((site: OpenSite) => readHomePage(site, now));
  const allArticles = (): Entry[] => sites.flatMap(({ sitemaps }) => sitemaps.flatMap(articlesOf));
  const keysOf = (entries: Entry[]): Set<string> => new Set(entries.map(({ label = "" }) => keyOfUrl(label)));
  const keysInSite = memoize(({ sitemaps }: OpenSite) => keysOf(sitemaps.flatMap(articlesOf)));
  // Two sites of one repository may use the same paths, so another site's entry counts only with the same host.
  const keysOnHost = memoize((origin: string | undefined) =>
    keysOf(allArticles().filter(({ address }) => !address || !origin || isSameSite(address.origin, origin))),
  );
  const isListed = (url: string, site: OpenSite): boolean =>
    keysInSite(site).has(keyOfUrl(url)) || (sites.length > 1 && keysOnHost(originOf(url)).has(keyOfUrl(url)));

  async function readCandidates(isLeftOut: typeof isListed): Promise<[Candidate, PageAnswer][]> {
    const lists = await limit.map(request.findsUnlisted ? sites.filter(isFullyKnown) : [], async (site) =>
      findCandidates(site, await homeOf(site), request.baseline, (url) => isLeftOut(url, site), settings),
    );
    const candidates = new Map<string, Candidate>();
    for (const list of lists) {
      for (const candidate of list) {
        if (candidates.size === request.count) break;
        if (!candidates.has(keyOfUrl(candidate.url))) candidates.set(keyOfUrl(candidate.url), candidate);
      }
    }
    return limit.map(candidates.values(), async (candidate) => [candidate, await readPage(candidate, now)]);
  }

  const readAll = (entriesOf: (file: SiteFile) => Entry[]): Promise<(Listing & PageAnswer)[]> =>
    limit.map(chooseListed(sites, entriesOf, request), (versions) => readListed(versions, now));
  // The home page is asked for first, since the feeds and their articles must wait for it.
  const [candidates, read, ofTests] = await Promise.all([
    readCandidates(isListed),
    readAll(articlesOf),
    readAll(testArticlesOf),
  ]);

  const noindexEverywhere = new Set<Page["deployment"]>();
  for (const site of new Set(read.map((page) => page.site))) {
    const facts = read.flatMap((page) => (page.site === site && page.facts) || []);
    if (facts.length && facts.every(({ noindexMeta }) => noindexMeta) && (await homeOf(site))?.noindexMeta)
      noindexEverywhere.add(site.deployment);
  }

  // A server may know a page only with a slash or `.html`, or only without. Other lists then show the right form.
  if (read.length && read.every(({ failure }) => failure)) {
    const absent = new Map(read.map(({ article: { loc } }) => [keyOfUrl(loc.text), loc.text]));
    candidates.push(...(await readCandidates((url) => (absent.get(keyOfUrl(url)) ?? url) === url)));
  }

  const recent = candidates.flatMap(([candidate, answer]) => {
    const isTest = settings.isRehearsal && mentionsTestArticle([candidate.url, answer.facts?.titles].join(" "));
    const article = isTest ? undefined : confirm(candidate, answer, now);
    return article ? { article, titles: answer.facts?.titles.map(foldText) ?? [] } : [];
  });
  const pages = [...skipAppShells(read), ...ofTests];
  const isCountGiven = settings["check-articles"] !== undefined;
  const articles = recent.map(({ article }) => article);
  // Of a test article's page, only that it exists is checked.
  const listed = (isCountGiven ? pages : skipUncertainFailures(pages, articles)).filter(
    (page, index) => index < read.length || page.failure,
  );

  // An article that is listed under a wrong URL is not missing too, unless that URL was skipped and so has no finding.
  const headlineOf = ({ title }: Entry): string => foldText(title?.text ?? "");
  const entries = new Map(recent.length ? allArticles().map((entry) => [headlineOf(entry), entry]) : []);
  const skipped = new Set(listed.flatMap((page) => (page.skipped ? page.article.label : [])));
  const unlisted = recent.flatMap(({ article, titles: [headline] }) => {
    const entry = headline ? entries.get(headline) : undefined;
    return !entry || skipped.has(entry.label) ? { ...article, listedAs: entry?.label } : [];
  });
  return {
    listed,
    unlisted,
    noindexEverywhere,
  };
}
