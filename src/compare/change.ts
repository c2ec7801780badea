// Lines up the sitemaps and the articles of two surveys.
import { groupBy } from "../collections.js";
import { urlPathOf } from "../file-names.js";
import type { Change, Version } from "../rules/rule.js";
import { articlesOf } from "../site.js";
import type { Survey } from "../survey.js";
import { pairFiles } from "./pair.js";

function versionOf({ sitemaps, sites }: Survey, withoutBase: boolean): Version {
  const bases = withoutBase ? sites.map(({ base }) => base).filter((base) => base.length > 1) : [];
  // A preview may write its own host, so an article is known by its path and query.
  const keyOf = (url: string): string => {
    const path = urlPathOf(url) ?? url;
    return path.slice((bases.find((base) => path.startsWith(base))?.length ?? 1) - 1);
  };
  const listed = sitemaps.flatMap((file) =>
    articlesOf(file).flatMap((article) => (article.label ? { file, article, key: keyOf(article.label) } : [])),
  );
  return { sitemaps, keyOf, listed, articles: groupBy(listed, ({ key }) => key) };
}

const overlapOf = ([now, before]: [Version, Version]): number =>
  [...now.articles.keys()].filter((key) => before.articles.has(key)).length;

export function changeBetween(current: Survey, baseline: Survey): Change {
  let versions: [Version, Version] = [versionOf(current, false), versionOf(baseline, false)];
  // A preview under /pr-12/ may write that into its URLs too.
  if ([...current.sites, ...baseline.sites].some(({ base }) => base.length > 1)) {
    const relative: [Version, Version] = [versionOf(current, true), versionOf(baseline, true)];
    if (overlapOf(relative) > overlapOf(versions)) versions = relative;
  }
  const [now, before] = versions;
  const pairs = pairFiles(current, baseline);
  return { now, before, pairs, isWhole: !current.sites.some(({ failure }) => failure) };
}
