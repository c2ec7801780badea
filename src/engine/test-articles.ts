// What the test articles of a rehearsal add to a survey.
import { mentionsTestArticle } from "../model/rehearsal.js";
import { testArticlesOf, wasRead } from "../model/site.js";
import type { Survey } from "../model/survey.js";
import { say } from "../shared/message.js";

/** Enough to reach the start of a headline from a sign in it. */
const HEADLINE_REACH = 100;

/** Says of each fault in a test article that it is one, so that nobody looks for that article. */
export function markTestFaults(survey: Survey): Survey {
  const { sitemaps } = survey;
  const urls = new Set(sitemaps.flatMap(testArticlesOf).flatMap(({ label }) => label ?? []));
  const unread = new Set(sitemaps.filter((file) => !wasRead(file)).map(({ source }) => source));
  const faults = survey.faults.map((fault) => {
    const { article = "", at, in: document } = fault;
    const before =
      at && unread.has(document.source) && document.content?.text.slice(0, at.offset).slice(-HEADLINE_REACH);
    if (!urls.has(article) && !mentionsTestArticle(`${article} ${before || ""}`)) return fault;
    return { ...fault, isInTestArticle: true, message: say`This is a test article of the rehearsal. ${fault.message}` };
  });
  return { ...survey, faults };
}
