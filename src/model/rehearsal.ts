// The test articles of a rehearsal.
import { DAY, HOUR, MINUTE } from "../shared/dates.js";
import type { TestArticle } from "./report.js";
import type { Entry } from "./sitemap.js";

export type { TestArticle };

/** The times are whole minutes, since a sitemap may leave out the seconds. */
export function testArticlesAt(now: number): TestArticle[] {
  const ago = (age: number): string => new Date(now - (now % MINUTE) - age).toISOString().replace(".000", "");
  const article = (number: number, title: string, age: number, sinceChange = age): TestArticle => ({
    slug: `gate-rehearsal-${number}`,
    title: `Rehearsal ${number}: ${title}`,
    published: ago(age),
    modified: ago(sinceChange),
  });
  return [
    article(1, `Fish & chips cost 5 < 6, says "Ann's" café`, 2 * HOUR),
    article(2, "港口 Паром 🎉", 3 * HOUR),
    article(3, "An old story, edited today", 10 * DAY, HOUR),
  ];
}

/** A site may make its URLs from the headline or from an id, so either the slug or the headline tells. */
const TEST_ARTICLE = /gate-rehearsal-([123])(-\d+\b)?|\bRehearsal ([123]):|\/rehearsal-([123])-/;

export const mentionsTestArticle = (text: string): boolean => TEST_ARTICLE.test(text);

/** Which test article an entry is, counted from 0. The articles of each further content folder have their own `suffix`. */
export function testArticleIn({ label = "", title }: Entry): { index: number; suffix: string } | undefined {
  const [, inSlug, suffix = "", inTitle, inUrl] = TEST_ARTICLE.exec(`${label} ${title?.text ?? ""}`) ?? [];
  const number = inSlug ?? inTitle ?? inUrl;
  return number === undefined ? undefined : { index: Number(number) - 1, suffix };
}
