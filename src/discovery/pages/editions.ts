// Sets a site's recent articles beside its entries, edition by edition.
import type { Edition, Page, RecentArticle } from "../../model/page.js";
import { allArticlesOf, articlesOf, type Site, type SiteFile } from "../../model/site.js";
import { groupBy, uniqueBy } from "../../shared/collections.js";
import { timeOrDayOf } from "../../shared/date-forms.js";
import { NEWS_WINDOW } from "../../shared/dates.js";
import { folderOf, isUnder, topFolderOf } from "../../shared/paths.js";
import { foldText } from "../../shared/text.js";
import { mainLanguageIn } from "../../sitemap/languages.js";

/** The folder that a sitemap answers for: its own, unless it lists articles outside that. */
export function editionFolderOf(file: SiteFile, { deployment }: Site): string {
  const folder = folderOf(deployment.publicPathOf(file));
  const isOwn = allArticlesOf(file).every(({ address }) => !address || isUnder(folder, address.path));
  return isOwn && folder.startsWith(deployment.base) ? folder : deployment.base;
}

interface Part {
  readonly files: [SiteFile, ...SiteFile[]];
  readonly folder: string;
  /** The language that the files' names give, as `news-fr.xml` does. */
  readonly language: string | undefined;
}

/** Some themes give a list the date of its newest article. */
const isListing = ({ facts: { type }, path }: RecentArticle): boolean =>
  type ? type === "CollectionPage" : /\/(?:tags?|category|categories|authors?|page)\/[^/]+\/?$/.test(path);

const languageOf = ({ facts }: RecentArticle): string | undefined => mainLanguageIn(facts.language);

/** The narrowest first. */
function partsOf(site: Site, recent: readonly RecentArticle[]): Part[] {
  const languages = new Set(recent.map(languageOf));
  const parts = site.sitemaps.map((file) => {
    const own = editionFolderOf(file, site);
    // An empty sitemap may lie in a folder that holds only sitemaps.
    const hasArticles = allArticlesOf(file).length || recent.some(({ path }) => isUnder(own, path));
    const words = site.deployment
      .publicPathOf(file)
      .toLowerCase()
      .split(/[^a-z]+/);
    const language = words.find((word) => languages.has(word));
    return {
      file,
      folder: hasArticles || mainLanguageIn(own.split("/").at(-2)) ? own : site.deployment.base,
      language,
    };
  });
  return [...groupBy(parts, ({ folder, language }) => `${folder} ${language}`).values()]
    .map(([first, ...others]): Part => ({ ...first, files: [first.file, ...others.map(({ file }) => file)] }))
    .sort((a, b) => b.folder.length - a.folder.length || Number(!a.language) - Number(!b.language));
}

export function joinEditions(
  site: Site,
  recent: readonly RecentArticle[],
  pages: readonly Page[],
  homeLanguage: string | undefined,
  now: number,
): Edition[] {
  const parts = partsOf(site, recent);
  const partOf = (article: RecentArticle): Part | undefined =>
    parts.find(
      ({ folder, language }) => isUnder(folder, article.path) && (!language || language === languageOf(article)),
    );

  return parts.map((part) => {
    const { files, folder } = part;
    const entries = files.flatMap(allArticlesOf);
    const read = pages.filter(({ file, facts }) => facts && files.includes(file));
    const own = recent.filter((article) => (partOf(article) ?? parts.at(-1)) === part);

    // An article that is listed under another URL is not missing, and a copy of one is not a second article.
    const headlineOf = ({ facts, url }: RecentArticle): string => foldText(facts.headlines[0] ?? facts.title ?? url);
    const headlines = new Set(own.length ? entries.map(({ title }) => foldText(title?.text ?? "")) : []);
    const unlisted = uniqueBy(own, (article) => `${headlineOf(article)} ${article.date}`).filter(
      (article) => !headlines.has(headlineOf(article)),
    );

    const isTranslation = (article: RecentArticle): boolean =>
      languageOf(article) !== undefined && mainLanguageIn(topFolderOf(article.path, folder)) === languageOf(article);
    const stated = [...entries.map(({ language }) => language?.text), ...read.map(({ facts }) => facts?.language)];
    const languages = new Set([...new Set(stated)].map(mainLanguageIn));
    function isCovered(article: RecentArticle): boolean {
      const language = languageOf(article);
      if (partOf(article) !== part) return false;
      if (!language || language === part.language || languages.has(language)) return true;
      // An empty sitemap does not tell its languages, but translations have a folder of their own.
      return !entries.length && (!isTranslation(article) || language === mainLanguageIn(homeLanguage));
    }

    const folders = new Set(entries.map(({ address }) => address && topFolderOf(address.path, folder)));
    // A language that no sitemap is for has no listed folder. In any other, `/en/recipes/` may be left out by choice.
    const isLikeListed = (article: RecentArticle): boolean =>
      (folders.has(topFolderOf(article.path, folder)) || (isTranslation(article) && !isCovered(article))) &&
      read.some((page) => page.facts?.type === article.facts.type);
    const belonging = unlisted.filter(
      (each) => each.isNews || (!isListing(each) && (!entries.length || isLikeListed(each))),
    );
    return {
      files,
      listed: belonging.length ? entries.flatMap(({ date }) => timeOrDayOf(date?.text) ?? []) : [],
      recentCount: files.flatMap(articlesOf).filter(({ published }) => now - (published?.latest ?? now) < NEWS_WINDOW)
        .length,
      missing: belonging.filter(isCovered),
      uncovered: belonging.filter((article) => !isCovered(article)),
      unlike: unlisted.filter((each) => !isListing(each) && !belonging.includes(each)).length,
    };
  });
}
