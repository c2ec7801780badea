// What was checked beyond the file's form: each with its count, or with why not and the input that would check it.
import { countArticles } from "../model/page.js";
import type { Report } from "../model/report.js";
import { allArticlesOf, articlesOf, needsEscaping, wasRead } from "../model/site.js";
import type { Survey } from "../model/survey.js";
import { type Message, say } from "../shared/message.js";
import { digits, plural } from "../shared/text.js";

type Check = [isChecked: boolean, words: Message];

const notChecked = (why: Message, input: Message): Check => [false, say`not checked, as ${why}. ${input}`];

const NO_PAGES = notChecked(say`"check-articles" is 0`, "Remove it to have pages read.");
const USE_SERVER = say`Set "start", or name the site's URL in "sitemaps".`;

function checkOfUrls({ pages, sitemaps }: Survey): Check {
  if (!pages) return NO_PAGES;
  const total = sitemaps.flatMap(articlesOf).length;
  const read = pages.listed.filter(({ state }) => state !== "walled").length;
  if (read) return [true, `read the pages of ${digits(read)} of ${plural(Math.max(read, total), "article")}.`];
  if (!total) return notChecked("no article is listed", say`"rehearse" adds test articles.`);
  const [first] = pages.listed;
  if (!first) return notChecked("no listed URL could be used", "");
  if (!first.place.origin) return notChecked("the articles' pages are not among the files", USE_SERVER);
  return notChecked("no article's page could be read", say`"headers" can let the gate past a wall.`);
}

function checkOfCompleteness({ pages, sites }: Survey): Check {
  if (!pages) return NO_PAGES;
  const { editions } = pages;
  const listed = editions.reduce((sum, { recentCount }) => sum + recentCount, 0);
  const missing = editions.flatMap((edition) => edition.missing);
  const count = countArticles(missing);
  const total = `${count > missing.length ? "about " : ""}${plural(listed + count, "recent article")}`;
  if (editions.length) return [true, `${total} on the site, ${digits(listed)} listed.`];
  if (!sites.some(({ isWhole }) => isWhole))
    return notChecked("only a part of the site was named", say`Name its folder or its URL in "sitemaps".`);
  return notChecked("no feed or page gives the articles' dates", say`"baseline" gives a list to compare with.`);
}

function checkOfEscaping({ sitemaps }: Survey): Check {
  const count = sitemaps.flatMap(allArticlesOf).filter(needsEscaping).length;
  if (count) return [true, say`${plural(count, "headline")} with "&" or "<".`];
  return notChecked(say`no headline has "&" or "<"`, say`"rehearse" adds one.`);
}

export function describeChecks(survey: Survey): Pick<Report, "checked" | "checks"> {
  const [urls, completeness, escaping] = [checkOfUrls(survey), checkOfCompleteness(survey), checkOfEscaping(survey)];
  return {
    checked: { urls: urls[0], completeness: completeness[0], escaping: escaping[0] },
    // A file that could not be read has a finding or a doubt, which says more.
    checks: survey.sitemaps.some(wasRead)
      ? [say`URLs: ${urls[1]}`, say`Missing articles: ${completeness[1]}`, say`Escaping: ${escaping[1]}`]
      : [],
  };
}
