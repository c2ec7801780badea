// Finds a site's recent articles that no news sitemap lists. Each one's own page must confirm it.
import { pagesToRead } from "../../config/options.js";
import type { OpenSite } from "../../io/load.js";
import { isPreview } from "../../model/deployment.js";
import type { PageState, RecentArticle, ShownArticle } from "../../model/page.js";
import { mentionsTestArticle } from "../../model/rehearsal.js";
import { allArticlesOf } from "../../model/site.js";
import { groupBy, uniqueBy } from "../../shared/collections.js";
import { timeOrDayOf, toW3cDate } from "../../shared/date-forms.js";
import { DAY, hasTime, HOUR, isMidnight, MINUTE, type Moment, NEWS_WINDOW } from "../../shared/dates.js";
import { isSameSite } from "../../shared/hosts.js";
import { LIMITS } from "../../shared/limits.js";
import { slugOf, topFolderOf, withoutTracking } from "../../shared/paths.js";
import { keyOfUrl, type PageContext } from "./context.js";
import { sampleOf } from "./sample.js";
import { UNKNOWN_ORIGIN } from "./shown.js";

const BUILD_LENGTH = 5 * MINUTE;
const NO_PAGE = /\.(?:pdf|jpe?g|png|gif|webp|avif|svg|mp[34]|zip|xml|json)$/i;

/** A sitemap is often cached, and a clock may be a little off, so both ends of the two days get an hour's margin. */
const isRecent = (time: Moment | undefined, now: number): time is Moment =>
  time !== undefined && now - time.earliest >= HOUR && now - time.earliest <= NEWS_WINDOW - HOUR;

/** Two sites of one repository may use the same paths, so another site's entry counts only with the same host. */
function listedKeysOn(site: OpenSite, { sites }: PageContext): Set<string> {
  const { publicOrigin } = site.deployment;
  const mayShare = ({ deployment: other }: OpenSite): boolean =>
    other === site.deployment || isSameSite(other.publicOrigin ?? UNKNOWN_ORIGIN, publicOrigin ?? UNKNOWN_ORIGIN);
  const entries = sites.filter(mayShare).flatMap(({ sitemaps }) => sitemaps.flatMap(allArticlesOf));
  return new Set(entries.map(({ label = "" }) => keyOfUrl(label)));
}

/** Feeds count their readers with parameters of any name. Where the path names the article, it needs none. */
const bareUrlOf = (url: string): string =>
  /[-_].+[-_]/.test(slugOf(url)) ? url.replace(/[?#].*/, "") : withoutTracking(url.replace(/#.*/, ""));

/** The pages to read, in groups from the likeliest down. One that a list dates as old or brand new is not among them. */
function findCandidates(shown: ShownArticle[], site: OpenSite, context: PageContext): ShownArticle[][] {
  const { kind, base } = site.deployment;
  const { now } = context.settings;
  const mayBeRecent = ({ date }: ShownArticle): boolean => isRecent(timeOrDayOf(date), now);
  // On disk every page is known, so those that a glance found no recent date in need a list that dates them.
  const wanted = shown.filter((each) => (kind === "folder" ? mayBeRecent(each) : true));
  const listed = wanted.length ? listedKeysOn(site, context) : new Set<string>();
  const inLists = wanted.length ? shown.filter(({ shownIn }) => shownIn !== "in the build") : [];
  // A built file may be served with or without its ending. The site's own lists tell which.
  const spellings = new Map(inLists.toReversed().map(({ url }) => [keyOfUrl(url), url]));
  const candidates = uniqueBy(
    [...inLists.filter(({ date }) => date), ...wanted].map((each) => ({
      ...each,
      url: bareUrlOf(each.shownIn === "in the build" ? (spellings.get(keyOfUrl(each.url)) ?? each.url) : each.url),
    })),
    ({ url }) => keyOfUrl(url),
  ).filter((each) => (!each.date || mayBeRecent(each)) && !listed.has(keyOfUrl(each.url)));

  const folders = new Set([...listed].map((path) => topFolderOf(path, base)).filter(Boolean));
  const groupOf = ({ url, date, shownIn }: ShownArticle): number => {
    const path = keyOfUrl(url);
    const looksLikeArticle = folders.has(topFolderOf(path, base)) || /[-_].+[-_]|\d/.test(slugOf(path));
    // Many sites give every page the time of the build as its `lastmod`.
    return date ? 0 : !looksLikeArticle ? 3 : shownIn === "on the home page" ? 1 : 2;
  };
  const newestFirst = (a: ShownArticle, b: ShownArticle): number =>
    (timeOrDayOf(b.date)?.earliest ?? 0) - (timeOrDayOf(a.date)?.earliest ?? 0);
  // Where articles have a folder, any other link with one word is a section or a service, and not worth a request.
  const isWorthReading = (each: ShownArticle): boolean =>
    !NO_PAGE.test(each.url) && (groupOf(each) < 3 || !folders.size) && !context.isLeftOut?.(each.url);
  const groups = groupBy(candidates.filter(isWorthReading), (each) => String(groupOf(each)));
  return [...groups].sort(([a], [b]) => Number(a) - Number(b)).map(([, group]) => group.sort(newestFirst));
}

/** Whether Google may show this page under this URL, or another spelling of it. */
function isIndexable(page: PageState, url: URL, { robots, deployment }: OpenSite): boolean {
  const { noindexMeta, noindexHeader } = page.facts ?? {};
  const own = page.state === "moved" ? new URL(page.to) : url;
  const isCanonical =
    keyOfUrl(own.href) === keyOfUrl(url.href) && (url.origin === UNKNOWN_ORIGIN || isSameSite(own.origin, url.origin));
  // A robots.txt that disallows everything is a switch for staging, and says nothing about one page.
  const isDisallowed = robots.some(
    ({ blockOf }) => blockOf(url.pathname, "Googlebot-News") && !blockOf("/", "Googlebot-News"),
  );
  return isCanonical && !isDisallowed && !noindexMeta && (!noindexHeader || isPreview(deployment));
}

/** A page may give only the day, or the time of its last build. A list that says more, or an earlier time, is right. */
function chooseDate(onPage: string | undefined, inList: string | undefined): string | undefined {
  const [own, other] = [timeOrDayOf(onPage), timeOrDayOf(inList)];
  if (!own || !other || !hasTime(other)) return own ? onPage : inList;
  // A feed must give a time, so it writes a bare day as midnight.
  const saysNoMore = !hasTime(own) && isMidnight(toW3cDate(inList ?? "") ?? "") && own.earliest - other.earliest < DAY;
  return other.latest <= own.latest && !saysNoMore ? inList : onPage;
}

/** Some templates give every page the time of the build. Then no page is older, and the time is not a round one. */
function findBuildTime(dates: (string | undefined)[]): number | undefined {
  const times = dates.flatMap((date) => timeOrDayOf(date)?.earliest ?? []).sort((a, b) => a - b);
  const middle = times[times.length >> 1] ?? 0;
  const alike = times.filter((time) => Math.abs(time - middle) <= BUILD_LENGTH).length;
  return alike >= (middle % MINUTE ? 5 : 50) && alike > 0.8 * times.length ? middle : undefined;
}

interface Unlisted {
  readonly recent: RecentArticle[];
  /** The site dates its articles, so an empty list means that none is missing. */
  readonly hasDates: boolean;
  /** A list shows recent articles, but no page could be read to confirm them. */
  readonly isWalled: boolean;
}

export async function findUnlisted(site: OpenSite, context: PageContext): Promise<Unlisted> {
  const { now, isRehearsal } = context.settings;
  const shown = await context.shownOn(site);
  let room = site.deployment.kind === "folder" ? LIMITS.pages : pagesToRead(context.settings);
  const chosen = findCandidates(shown, site, context).flatMap((group) => {
    const sample = sampleOf(group, room);
    room -= sample.length;
    return sample;
  });
  const pages = await Promise.all(
    chosen.map(async ({ item, weight }) => {
      const [url, place] = [new URL(item.url), site.deployment.pageAt(item.url)];
      const page = place && (await context.read({ site, url, place }));
      return { ...item, weight, url, page, onPage: page?.facts?.published.flat()[0] };
    }),
  );
  const built = shown.filter(({ shownIn }) => shownIn === "in the build").map(({ date }) => date);
  const buildTime = pages.length ? findBuildTime(built.length ? built : pages.map(({ onPage }) => onPage)) : undefined;

  const recent = pages.flatMap(({ url, page, onPage, date: given, shownIn, weight }): RecentArticle[] => {
    const inList = shownIn === "in the build" ? undefined : given;
    const date = chooseDate(onPage, inList);
    const [time, facts] = [timeOrDayOf(date), page?.facts];
    if (!date || !page || !facts || !isRecent(time, now) || !isIndexable(page, url, site)) return [];
    if (!inList && buildTime && Math.abs(time.earliest - buildTime) <= BUILD_LENGTH) return [];
    if (isRehearsal && mentionsTestArticle(`${url.href} ${facts.headlines.join()}`)) return [];
    const href = page.state === "moved" ? page.to : url.href.replace(UNKNOWN_ORIGIN, "");
    // A built file may have another name than the URL that "ignore" gives.
    if (context.isLeftOut?.(href)) return [];
    const isNews = facts.type === "NewsArticle" || shownIn === "in the baseline";
    return [{ url: href, path: url.pathname, shownIn, date, time, isNews, weight, facts }];
  });
  return {
    recent,
    hasDates: shown.some(({ date }) => date) || pages.some(({ onPage }) => onPage),
    isWalled: !recent.length && pages.some(({ date, page }) => date && page?.state === "walled"),
  };
}
