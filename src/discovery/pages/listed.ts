// Does each listed URL lead to its article? Reads a sample, and judges the answers together.
import { decodeHTML } from "entities/decode";
import { pagesToRead } from "../../config/options.js";
import type { OpenSite } from "../../io/load.js";
import type { Destination } from "../../model/deployment.js";
import type { Page, PageState, RecentArticle } from "../../model/page.js";
import { allArticlesOf, type SiteFile } from "../../model/site.js";
import { type Entry, isAddressed } from "../../model/sitemap.js";
import { groupBy, memoize, uniqueBy } from "../../shared/collections.js";
import { isDevelopmentOrigin } from "../../shared/hosts.js";
import { isHomePath, slugOf, topFolderOf } from "../../shared/paths.js";
import { foldText } from "../../shared/text.js";
import type { PageContext } from "./context.js";
import type { WantedPage } from "./read.js";
import { sampleOf } from "./sample.js";

export type ListedPage = Page & WantedPage;

/** A page that is not listed. Its headline is folded. */
type OtherPage = Record<"url" | "slug" | "headline", string>;

/** How many other addresses are tried for one article. */
const MOST_OTHER_ADDRESSES = 3;
/** If none of the listed pages is there, this many unlisted news articles show that the URLs are wrong. */
const FEWEST_UNLISTED = 3;

type Listing = Pick<ListedPage, "site" | "file"> & { article: Entry };

const keyOf = ({ file, article }: Listing): string => `${file.origin ?? ""} ${article.label}`;

function chooseListings(listings: Listing[], { isFirst, settings }: PageContext): Listing[] {
  const newestFirst = listings.sort((a, b) => (b.article.published?.latest ?? 0) - (a.article.published?.latest ?? 0));
  const first = newestFirst.filter(({ article }) => isFirst?.(article)).slice(0, pagesToRead(settings));
  const rest = first.length ? newestFirst.filter((each) => !first.includes(each)) : newestFirst;
  return [...first, ...sampleOf(rest, pagesToRead(settings) - first.length).map(({ item }) => item)];
}

export async function readListed(entriesOf: (file: SiteFile) => Entry[], context: PageContext): Promise<ListedPage[]> {
  const { sites, hasFaultyUrl, read } = context;
  const listingsIn = (site: OpenSite, file: SiteFile): Listing[] =>
    entriesOf(file)
      .filter((article) => !hasFaultyUrl(article))
      .map((article) => ({ site, file, article }));
  // To choose within each file first spares comparing all URLs of a large run.
  const shortList = sites.flatMap((site) =>
    site.sitemaps.flatMap((file) => chooseListings(listingsIn(site, file), context)),
  );
  const chosen = chooseListings(uniqueBy(shortList, keyOf), context);

  const byUrlIn = memoize((site: OpenSite) =>
    groupBy(
      site.sitemaps.flatMap((file) => listingsIn(site, file)),
      keyOf,
    ),
  );
  const pages = chosen.flatMap((listing) => {
    // Of two versions of a sitemap, such as a source and its build, only one may have the pages beside it.
    const others = sites
      .filter(({ deployment }) => deployment.root !== listing.site.deployment.root)
      .flatMap((site) => byUrlIn(site).get(keyOf(listing))?.[0] ?? []);
    const versions = [listing, ...others].slice(0, MOST_OTHER_ADDRESSES).flatMap(({ site, file, article }) => {
      const { deployment } = site;
      const place = isAddressed(article) && deployment.pageAt(article.loc.text);
      return place ? { site, file, article, deployment, place, url: new URL(article.loc.text) } : [];
    });
    const withFailure = (kind?: string): (typeof versions)[number] | undefined =>
      versions.find(({ place }) => place.failure?.kind === kind);
    return withFailure(undefined) ?? withFailure("absent") ?? versions[0] ?? [];
  });
  return Promise.all(pages.map(async (page) => ({ ...page, ...ownStateOf(await read(page)) })));
}

/** The page at the end of a redirect may be about anything. */
const ownStateOf = (page: PageState): PageState =>
  page.state === "moved" && page.isRedirect ? { ...page, facts: undefined } : page;

const withState = ({ site, file, article, deployment, place, url }: ListedPage, state: PageState): ListedPage => ({
  ...{ site, file, article, deployment, place, url },
  ...state,
});

/** An app's shell, a bot check and a page that says "not found" are all one page for many articles. */
function markShared(pages: ListedPage[]): ListedPage[] {
  const statementOf = (page: ListedPage): string => {
    const { facts, deployment } = page;
    if (page.state === "moved" && page.isRedirect) return page.to;
    // Only a host puts a page of its own before the site's, so elsewhere a `noindex` is the site's.
    const isOwnNoindex = facts?.noindexMeta && ["folder", "server"].includes(deployment.kind);
    if (!facts || isOwnNoindex || facts.published.flat().length) return "";
    return (facts.canonical ?? facts.title ?? facts.headlines[0]) ? JSON.stringify(facts) : "";
  };
  const groups = [...groupBy(pages, statementOf)].filter(([statement, { length }]) => statement && length > 1);
  const shared = new Set(groups.flatMap(([, group]) => group));
  const reason = "is the same page as other articles get, such as a bot check or an app that renders in the browser.";
  return pages.map((page) => (shared.has(page) ? withState(page, { state: "walled", reason, isShared: true }) : page));
}

/** Without an ending such as `.php`. Blank for a number or one word, which may as well be a page of a list, or a tag. */
function tellingSlugOf(url: string): string {
  const slug = slugOf(url).replace(/\.[a-z]{2,5}$/i, "");
  return /^\d{0,7}$|^[a-z]+$/i.test(slug) || slug.length < 5 ? "" : slug;
}

/** Another address on the site that has this entry's article, by its headline or its slug. */
async function findElsewhere(
  { site, url, article }: ListedPage,
  others: readonly OtherPage[],
  { read }: PageContext,
): Promise<string | undefined> {
  const { base, pageAt } = site.deployment;
  const [slug, headline] = [tellingSlugOf(url.pathname), foldText(article.title?.text ?? "")];
  const hasHeadline = (folded: string): boolean => headline.length > 5 && folded.includes(headline);
  const likely = [
    ...others.filter((other) => hasHeadline(other.headline)),
    ...others.filter((other) => slug && other.slug === slug),
  ];
  for (const other of likely.slice(0, MOST_OTHER_ADDRESSES)) {
    const [at, place] = [new URL(other.url, url), pageAt(other.url)];
    const page = place && !isHomePath(at.pathname, base) ? await read({ site, url: at, place }) : undefined;
    const { headlines = [], title = "" } = page?.facts ?? {};
    const isSame = [...headlines, title].map(foldText).some(hasHeadline) || (slug && other.slug === slug);
    const own = page?.state === "moved" ? page.to : at.href;
    // A copy for print, say, names the listed URL as its own.
    if (page?.facts && isSame && own !== url.href) return slugOf(own) === slugOf(at.href) ? own : at.href;
  }
  return undefined;
}

async function findOtherPages(site: OpenSite, recent: RecentArticle[], context: PageContext): Promise<OtherPage[]> {
  const listed = new Set(site.sitemaps.flatMap(allArticlesOf).map(({ label }) => label));
  return [...recent.map(({ url, facts }) => ({ url, headline: facts.headlines[0] })), ...(await context.shownOn(site))]
    .filter(({ url }) => !listed.has(url))
    .map(({ url, headline = "" }) => ({ url, slug: tellingSlugOf(url), headline: foldText(decodeHTML(headline)) }));
}

const isFile = (place: Destination | undefined): boolean => place !== undefined && !place.failure;

/** Whether the site shows that it holds articles such as this one. */
function holdsSuchArticles({ site, url }: ListedPage, pages: ListedPage[], recent: RecentArticle[]): boolean {
  const { kind, root, base, pageAt } = site.deployment;
  // A page that two builds hold was read from only one of them.
  const isHere = (page: ListedPage): boolean =>
    page.deployment.root === root ||
    (kind === "folder" && page.url.origin === url.origin && isFile(pageAt(page.url.href)));
  const found = pages.filter(
    (page) => isHere(page) && (page.state === "dead" ? page.foundAt : page.state !== "walled"),
  );
  const news = recent.filter(({ isNews }) => isNews);
  const paths = [...found.map((page) => page.url.pathname), ...news.map(({ path }) => path)];
  const isBeside = (path: string): boolean =>
    !isHomePath(path, base) && topFolderOf(path, base) === topFolderOf(url.pathname, base);
  return paths.some(isBeside) || (!found.length && news.length >= FEWEST_UNLISTED);
}

const isServerFault = (page: PageState): boolean => page.state === "dead" && page.isServerFault === true;

/** A service may answer for the sitemap alone, and a build may leave its articles to a server. */
async function hasHomePage(site: OpenSite, { homeOf }: PageContext): Promise<boolean> {
  if (site.deployment.kind === "folder") return false;
  const home = await homeOf(site);
  return home.state === "article" || home.state === "moved" || isServerFault(home);
}

/** The page was asked for at the very address that Google will ask. */
const isPublic = ({ url, place }: ListedPage): boolean =>
  url.origin === place.origin && !isDevelopmentOrigin(url.origin);

/** A page stays dead only where the site shows that it should be there. Elsewhere nothing can be said of it. */
export async function settleListed(
  read: ListedPage[],
  recentOn: (site: OpenSite) => RecentArticle[],
  context: PageContext,
): Promise<ListedPage[]> {
  const othersOn = memoize((site: OpenSite) => findOtherPages(site, recentOn(site), context));
  function mostPagesFail(site: OpenSite): boolean {
    const own = read.filter((page) => page.site === site);
    return 2 * own.filter(isServerFault).length > own.length;
  }
  const pages = await Promise.all(
    markShared(read).map(async (page) => {
      if (page.state === "dead" && page.isServerFault)
        return mostPagesFail(page.site) ? page : withState(page, { state: "walled", reason: page.reason });
      if (page.state !== "dead" && !(page.state === "walled" && page.isShared)) return page;
      const foundAt = await findElsewhere(page, await othersOn(page.site), context);
      const reason = page.state === "dead" ? page.reason : "is the same page as other articles get.";
      return foundAt ? withState(page, { state: "dead", reason, foundAt }) : page;
    }),
  );
  const reason = "is not here, and no page like it is. It may be rendered elsewhere.";
  return Promise.all(
    pages.map(async (page) => {
      if (page.state !== "dead" || context.settings["check-articles"] || isPublic(page)) return page;
      const isCertain = holdsSuchArticles(page, pages, recentOn(page.site)) || (await hasHomePage(page.site, context));
      return isCertain ? page : withState(page, { state: "walled", reason, isElsewhere: true });
    }),
  );
}
