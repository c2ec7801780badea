// The test articles of a rehearsal may push real ones past a generator's limit. Those are not lost.
import { LAST_TEST_ARTICLE, testArticleIn } from "../../model/rehearsal.js";
import { allArticlesOf, type SiteFile, testArticlesOf } from "../../model/site.js";

/** Whether the list stops before the oldest test article of the busy day. */
export function isCutOff(files: readonly SiteFile[]): boolean {
  const listed = files.flatMap(testArticlesOf).map(testArticleIn);
  return listed.length > 0 && !listed.includes(LAST_TEST_ARTICLE);
}

/** An article of this time or earlier may have been pushed out. Outside a rehearsal there is no such time. */
export function pushedOutUntil(files: readonly SiteFile[]): number {
  if (!files.some((file) => testArticlesOf(file).length)) return -Infinity;
  return files
    .flatMap(allArticlesOf)
    .reduce((oldest, { published }) => Math.min(oldest, published?.latest ?? oldest), Infinity);
}
