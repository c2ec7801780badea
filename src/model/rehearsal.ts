// The test articles of a rehearsal.
import { DAY, HOUR, MINUTE } from "../shared/dates.js";
import type { TestArticle } from "./report.js";
import type { Entry } from "./sitemap.js";

export const LAST_TEST_ARTICLE = 30;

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
    // Two of each sign, because some code escapes only the first.
    article(1, `Q&A on R&D, 5 < 6 < 7, says "Ann's" café`, 2 * HOUR),
    article(2, "港口 Паром 🎉", 3 * HOUR, 30 * MINUTE),
    article(3, "An old story, edited today", 10 * DAY, HOUR),
    // More than a CMS's default page size, and all within 24 hours.
    ...Array.from({ length: LAST_TEST_ARTICLE - 3 }, (_, index) =>
      article(4 + index, "A busy day", 4 * HOUR + index * 45 * MINUTE),
    ),
  ];
}

/**
 * A site may make its URLs from the headline or from an id, so either the slug or the headline tells. The words after
 * the number keep out a real article such as "Rehearsal 2: the choir returns".
 */
const TEST_ARTICLE =
  /gate-rehearsal-(\d\d?)|\brehearsal[ -](?=1\W+q(?![b-z])|2: *(?:$|[^a-z "'“‘])|3\W+an\Wold\Wstory|\d\d?\W+a\Wbusy\Wday)(\d\d?)/i;

export const mentionsTestArticle = (text: string): boolean => TEST_ARTICLE.test(text);

/** Which test article an entry is, counted from 1. */
export function testArticleIn({ label = "", title }: Entry): number | undefined {
  const match = TEST_ARTICLE.exec(`${label} ${title?.text ?? ""}`);
  return match ? Number(match[1] ?? match[2]) : undefined;
}
