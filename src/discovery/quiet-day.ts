// On a day with no news, nothing in an ordinary sitemap shows that it has the news on other days.
import type { Generator } from "../model/generator.js";
import type { FileFacts } from "../model/site.js";
import { isNewsSitemap } from "./classify.js";
import type { Crawl } from "./crawl.js";

/** The sitemaps that would have the news, if there were any today. */
function quietSitemaps(files: FileFacts[], generators: readonly Generator[]): FileFacts[] {
  const named = files.filter(({ kind }) => kind === "news");
  const urlsets = files.filter(({ kind, content }) => kind === "other" && content?.root === "urlset");
  const declaring = urlsets.filter(({ content }) => content?.declaresNews);
  const emptied = files.some((file) => isNewsSitemap(file, false))
    ? []
    : declaring.filter(({ content }) => !content?.hasEntries);
  if (!generators.length || !generators.every(({ isOrdinary }) => isOrdinary)) return emptied;
  return named.length ? named : [...emptied, ...[...declaring, ...urlsets].slice(0, 1)];
}

/** Tells the crawls which files to take for news sitemaps. The generators are asked for only if no article was found. */
export async function addQuietSitemaps(
  crawls: readonly Crawl[],
  findGenerators: () => Promise<readonly Generator[]>,
  repaired: readonly string[] = [],
): Promise<void> {
  const files = crawls.flatMap((crawl) => crawl.files).filter(({ foundBy }) => foundBy !== "chance");
  const hasArticles = files.some(({ kind, content }) => kind !== "template" && content?.hasNews);
  const quiet = hasArticles ? [] : quietSitemaps(files, await findGenerators());
  const sources = new Set([...repaired, ...quiet.map(({ source }) => source)]);
  for (const crawl of sources.size ? crawls : []) {
    for (const file of crawl.files)
      if (sources.has(file.source)) crawl.add(file, { foundBy: file.foundBy, isKnownAsNews: true });
    await crawl.run();
  }
}
