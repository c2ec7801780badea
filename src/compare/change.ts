// Pairs the sitemaps and the articles of two surveys.
import type { Change, Side } from "../model/change.js";
import { articlesOf } from "../model/site.js";
import type { Survey } from "../model/survey.js";
import { groupBy } from "../shared/collections.js";
import { urlPathOf } from "../shared/paths.js";
import { filesOf, pairFiles } from "./pair.js";

type KeyMaker = (url: string, survey: Survey) => string;

/** A preview may write its own host, so an article is known by its path and query. */
const byPath: KeyMaker = (url) => urlPathOf(url) ?? url;

const basesOf = ({ sites }: Survey): string[] =>
  sites.map(({ deployment }) => deployment.base).filter((base) => base !== "/");

/** A preview under /pr-12/ may write that into its URLs too. */
const byPathBelowSite: KeyMaker = (url, survey) => {
  const path = byPath(url, survey);
  const base = basesOf(survey).find((each) => path.startsWith(each)) ?? "/";
  return path.slice(base.length - 1);
};

/** Editions on their own domains may share their paths. */
const byUrl: KeyMaker = (url, survey) => (/^https?:\/\/[^/]*/i.exec(url)?.[0] ?? "") + byPath(url, survey);

function sideOf(survey: Survey, makeKey: KeyMaker): Side {
  const keyOf = (url: string): string => makeKey(url, survey);
  const all = survey.sitemaps.flatMap((file) =>
    articlesOf(file).flatMap((article) => (article.label ? { file, article, key: keyOf(article.label) } : [])),
  );
  return { sitemaps: survey.sitemaps, keyOf, all, articles: groupBy(all, ({ key }) => key) };
}

const countShared = ([now, before]: [Side, Side]): number =>
  [...now.articles.keys()].filter((key) => before.articles.has(key)).length;

const originsOf = (articles: Side["all"]): Set<string> =>
  new Set(articles.flatMap(({ article }) => article.address?.origin ?? []));

function sidesOf(current: Survey, baseline: Survey): [Side, Side] {
  const keyed = (makeKey: KeyMaker): [Side, Side] => [sideOf(current, makeKey), sideOf(baseline, makeKey)];
  const plain = keyed(byPath);
  const [now, before] = plain;
  const origins = originsOf(before.all);
  const sharesPaths = origins.size > 1 && [...before.articles.values()].some((group) => originsOf(group).size > 1);
  if (sharesPaths && [...originsOf(now.all)].every((origin) => origins.has(origin))) return keyed(byUrl);
  if (![current, baseline].flatMap(basesOf).length) return plain;
  const below = keyed(byPathBelowSite);
  return countShared(below) > countShared(plain) ? below : plain;
}

export function changeBetween(current: Survey, baseline: Survey): Change {
  const [now, before] = sidesOf(current, baseline);
  const pairs = pairFiles(current, baseline);
  const paired = new Set(pairs.values());
  // A user who names each sitemap is not asking about the baseline's others.
  const isOnlyNamed =
    now.sitemaps.length > 0 &&
    current.sites
      .flatMap(({ sitemaps }) => sitemaps)
      .every(({ foundBy, source }) => foundBy === "name" && pairs.has(source));
  const findable = filesOf(baseline.sites)
    .filter(({ source, below }) => paired.has(source) || (!isOnlyNamed && current.wouldFind(below)))
    .map(({ source }) => source);
  // A failed request may hide sitemaps.
  const mayHaveMissed = current.doubts.some((doubt) => doubt.kind !== "nothing-found" || doubt.failed);
  return { now, before, pairs, findable: new Set(mayHaveMissed ? [] : findable) };
}
