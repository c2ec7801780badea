// On a day with no news, nothing in an ordinary sitemap shows that it has the news on other days.
import type { FindGenerators, Generator } from "../model/generator.js";
import type { SiteFile } from "../model/site.js";
import { groupBy } from "../shared/collections.js";
import { fileNameOf, mentionsNews } from "../shared/paths.js";
import { isNewsSitemap, isUrlsetWithoutNews } from "./classify.js";
import type { Crawl } from "./crawl.js";

const onlyDeclaresNews = (file: SiteFile): boolean => isUrlsetWithoutNews(file) && file.content?.declaresNews === true;

/** The sitemaps without news that have the name of a generator's own file in its package, such as `latest.xml`. */
async function findQuietOutput(files: SiteFile[], findGenerators: FindGenerators): Promise<SiteFile[]> {
  const quiet = files.filter(isUrlsetWithoutNews);
  const generators = quiet.length ? await findGenerators() : [];
  const byName = groupBy(generators, ({ urlPath = "" }) => fileNameOf(urlPath));
  return quiet.filter(({ path, source, origin }) =>
    byName.get(fileNameOf(path))?.some(({ home }) => origin !== undefined || source.startsWith(home)),
  );
}

/** Of files that have no article at all, the sitemaps that would have the news if there were any today. */
function quietSitemaps(files: SiteFile[], generators: readonly Generator[]): SiteFile[] {
  const namedForNews = files.filter(({ kind }) => kind === "news");
  const withNamespace = files.filter(onlyDeclaresNews);
  const empty = files.some((file) => isNewsSitemap(file, false))
    ? []
    : withNamespace.filter(({ content }) => !content?.hasEntries);
  if (!generators.length || !generators.every(({ isOrdinary }) => isOrdinary)) return empty;
  // The news is added to the ordinary sitemap, so the likeliest one stands for it.
  const likeliest = withNamespace[0] ?? files.find(isUrlsetWithoutNews) ?? [];
  return namedForNews.length ? namedForNews : empty.concat(likeliest);
}

/** An ordinary sitemap that may have news tags on other days, where no file and no generator is likelier to. */
function findListedWithNamespace(files: SiteFile[], generators: readonly Generator[]): SiteFile | undefined {
  const mayBeElsewhere =
    files.some((file) => isNewsSitemap(file, false) || file.kind === "template" || file.listedAsPage) ||
    generators.some(({ urlPath = "" }) => mentionsNews(fileNameOf(urlPath)));
  return mayBeElsewhere ? undefined : files.find((file) => file.foundBy === "list" && onlyDeclaresNews(file));
}

/** Tells the crawls which files to take for news sitemaps. */
export async function addQuietSitemaps(
  crawls: readonly Crawl[],
  findGenerators: FindGenerators,
  repaired: readonly string[] = [],
): Promise<void> {
  const files = crawls.flatMap((crawl) => crawl.files).filter(({ foundBy }) => foundBy !== "unrequested");
  const hasArticles = files.some(({ kind, content }) => kind !== "template" && content?.hasNews);
  // Finding the generators takes time. A deployed site with articles needs them only for a file that is empty.
  const isBusyAndDeployed =
    hasArticles && crawls.every(({ deployment }) => !["folder", "server"].includes(deployment.kind));
  const mayBeQuiet = isBusyAndDeployed ? files.filter(({ content }) => !content?.hasEntries) : files;
  const quiet = [
    ...(await findQuietOutput(mayBeQuiet, findGenerators)),
    ...(hasArticles ? [] : quietSitemaps(files, await findGenerators())),
  ];
  const sources = new Set([...repaired, ...quiet.map(({ source }) => source)]);
  const lastResort = hasArticles || sources.size ? undefined : findListedWithNamespace(files, await findGenerators());
  if (lastResort) sources.add(lastResort.source);
  for (const crawl of crawls) {
    for (const file of crawl.files.filter(({ source }) => sources.has(source)))
      crawl.add(file, { foundBy: file.foundBy, isKnownAsNews: true, needsQuietDay: lastResort !== undefined });
    await crawl.run();
  }
}
