// What was checked beyond the file's form: each with its count, or with why not and the input that would check it.
import type { Settings } from "../config/options.js";
import { countArticles } from "../model/page.js";
import type { Report } from "../model/report.js";
import { allArticlesOf, articlesOf, needsEscaping, wasRead } from "../model/site.js";
import type { Survey } from "../model/survey.js";
import { type Message, say } from "../shared/message.js";
import { digits, plural } from "../shared/text.js";

type Check = [isChecked: boolean, words: Message];

function notChecked(why: Message, input?: Message | false): Check {
  return [false, input ? say`not checked, as ${why}. ${input}` : say`not checked, as ${why}.`];
}

const NO_PAGES = notChecked(say`"check-articles" is 0`, "Remove it to have pages read.");
const NO_SITE = notChecked("a sitemap in memory has no site", say`Give "check" the site's folder or URL.`);
const UNREAD = notChecked("a sitemap could not be read");

const isInMemory = ({ sites }: Survey): boolean => sites.every(({ deployment }) => deployment.isInMemory);

function checkOfUrls(survey: Survey, { isRehearsal, start }: Settings): Check {
  const { pages, sitemaps } = survey;
  if (isInMemory(survey)) return NO_SITE;
  if (!pages) return NO_PAGES;
  const total = sitemaps.flatMap(articlesOf).length;
  const walled = pages.listed.filter((page) => page.state === "walled");
  const read = pages.listed.length - walled.length;
  if (read) return [true, `read the pages of ${digits(read)} of ${plural(Math.max(read, total), "article")}.`];
  if (pages.testPages) return [true, `found the pages of ${plural(pages.testPages, "test article")}.`];
  if (!total && !sitemaps.every(wasRead)) return UNREAD;
  if (!total && isRehearsal) return notChecked("no real article is listed, and no test article has a page here");
  if (!total) return notChecked("no article is listed", say`"rehearse" adds test articles.`);
  const [first] = walled;
  if (!first) return notChecked("no listed URL could be used");
  const useSite = start
    ? say`Name the site's URL in "sitemaps".`
    : say`Set "start", or name the site's URL in "sitemaps".`;
  if (!first.place.origin) return notChecked("the articles' pages are not among the files", useSite);
  if (first.isElsewhere)
    return notChecked("this server does not have the articles' pages", say`Name the site's URL in "sitemaps".`);
  return notChecked("no article's page could be read", say`"headers" can let the gate past a wall.`);
}

function checkOfCompleteness(survey: Survey, { baseline }: Settings, looksForMissing: boolean): Check {
  const { pages, sites, doubts } = survey;
  if (isInMemory(survey)) return NO_SITE;
  if (!pages) return NO_PAGES;
  const { editions } = pages;
  const listed = editions.reduce((sum, { recentCount }) => sum + recentCount, 0);
  const missing = editions.flatMap((edition) => [...edition.missing, ...edition.uncovered]);
  const count = countArticles(missing);
  const total = `${count > missing.length ? "about " : ""}${plural(listed + count, "recent article")}`;
  const unlike = editions.reduce((sum, edition) => sum + edition.unlike, 0);
  const others = unlike ? ` Not counted: ${plural(unlike, "recent page")} of another section or type.` : "";
  if (editions.length) return [true, `${total} on the site, ${digits(listed)} listed.${others}`];
  if (!looksForMissing) return notChecked("the rules about missing articles are turned off");
  if (doubts.length) return notChecked("the site may have a news sitemap that was not read");
  const whole = sites.filter(({ isWhole, sitemaps }) => isWhole && sitemaps.length);
  if (!whole.length)
    return notChecked("only a part of the site was named", say`Name its folder or its URL in "sitemaps".`);
  if (!whole.some(({ sitemaps }) => sitemaps.every(wasRead))) return UNREAD;
  if (baseline || pages.listed.some(({ state, place }) => state === "walled" && place.origin))
    return notChecked("no recent article's page could be read");
  return notChecked("no feed or page gives the articles' dates", say`"baseline" gives a list to compare with.`);
}

function checkOfEscaping({ sitemaps }: Survey, { isRehearsal }: Settings): Check {
  const count = sitemaps.flatMap(allArticlesOf).filter(needsEscaping).length;
  if (count) return [true, say`${plural(count, "headline")} with "&" or "<".`];
  if (!sitemaps.every(wasRead)) return UNREAD;
  return notChecked(say`no headline has "&" or "<"`, !isRehearsal && say`"rehearse" adds one.`);
}

export function describeChecks(
  survey: Survey,
  settings: Settings,
  looksForMissing: boolean,
): Pick<Report, "checked" | "checks"> {
  const urls = checkOfUrls(survey, settings);
  const completeness = checkOfCompleteness(survey, settings, looksForMissing);
  const escaping = checkOfEscaping(survey, settings);
  return {
    checked: { urls: urls[0], completeness: completeness[0], escaping: escaping[0] },
    // A file that could not be read has a finding or a doubt, which says more.
    checks: survey.sitemaps.some(wasRead)
      ? [say`URLs: ${urls[1]}`, say`Missing articles: ${completeness[1]}`, say`Escaping: ${escaping[1]}`]
      : [],
  };
}
