// Compares each listed article with its page. What a page does not state is no finding.
import { isProduction, mayBePreview } from "../model/deployment.js";
import type { WrittenIn } from "../model/fault.js";
import type { Page, PageFacts, Pages } from "../model/page.js";
import type { Element } from "../model/sitemap.js";
import { looseMomentOf, toW3cDate } from "../shared/date-forms.js";
import { gapBetween, hasTime, MINUTE, type Moment, WIDEST_OFFSET } from "../shared/dates.js";
import { type Message, quote, quotePath, say } from "../shared/message.js";
import { duration, foldText } from "../shared/text.js";
import { mainLanguageIn } from "../sitemap/languages.js";
import type { Rule } from "./support/rule.js";
import { isSameTitle } from "./support/same-title.js";

type PageFault =
  [element: Element, message: Message, suggestion?: string | undefined, writtenIn?: WrittenIn] | undefined;

/** Makes a rule that looks at one listed page at a time. */
function pageRule(metadata: Omit<Rule, "pages">, check: (page: Page, all: Pages) => PageFault): Rule {
  return {
    ...metadata,
    pages(pages, report) {
      for (const page of pages.listed) {
        const [element, message = "", suggestion, writtenIn] = check(page, pages) ?? [];
        if (element) report({ in: page.file, at: element, message, suggestion, writtenIn });
      }
    },
  };
}

const articleUnreachable = pageRule(
  {
    id: "article-unreachable",
    severity: "error",
    writtenIn: ({ isInMostPages }) => (isInMostPages ? "generator" : "query"),
    title: "A listed URL does not lead to its article",
  },
  (page) => {
    if (page.state !== "dead") return undefined;
    const { article, place, reason, foundAt } = page;
    const ifServed = place.failure ? say` If a server renders it on request, set "start".` : "";
    const advice = foundAt ? say` The article is at ${quotePath(foundAt)}.` : ifServed;
    return [article.loc, say`The page ${quotePath(place.source)} ${reason}${advice}`, foundAt];
  },
);

const articleNoindex = pageRule(
  {
    id: "article-noindex",
    severity: "error",
    // In most pages, it comes from their own template, which the gate does not know.
    writtenIn: ({ isInMostPages }) => (isInMostPages ? undefined : "query"),
    title: "An article's page tells Google to stay away",
    inBaseline: "serving",
  },
  ({ article, place, facts, deployment }, { listed, noindexEverywhere }) => {
    // Except on production, that is a switch for staging, which `robots-blocks-all` is about.
    if (noindexEverywhere.has(deployment) && !isProduction(deployment)) return undefined;
    const consequence = "so Google will not show the article. Remove that, or leave the article out of the sitemap.";
    if (facts?.noindexMeta)
      return [article.loc, say`The page has the meta tag ${quote(facts.noindexMeta)}, ${consequence}`];
    const noindexHeader = facts?.noindexHeader;
    if (!noindexHeader || deployment.kind === "preview") return undefined;
    // Hosting services send it with every page of a preview, which without `site` may pass for production.
    const isSiteWide =
      mayBePreview(deployment) &&
      listed.every((other) => !other.facts || other.place.origin !== place.origin || other.facts.noindexHeader);
    return isSiteWide
      ? undefined
      : [article.loc, say`The page is sent with ${quote(`X-Robots-Tag: ${noindexHeader}`)}, ${consequence}`];
  },
);

const articleIsListing = pageRule(
  {
    id: "article-is-listing",
    severity: "warning",
    writtenIn: "query",
    title: "A listed page is no article",
  },
  ({ article, facts }) =>
    facts?.type === "CollectionPage"
      ? [
          article.loc,
          "The page says that it is a CollectionPage, such as a section or a tag. List only articles in a news sitemap.",
        ]
      : undefined,
);

const TOLERANCE = 10 * MINUTE;

const isTimeOfEdit = (listed: Moment, { modified }: PageFacts): boolean =>
  modified.some((date) => gapBetween(looseMomentOf(date) ?? { earliest: NaN, latest: NaN }, listed) <= TOLERANCE);

function causeOfGap(listed: Moment, stated: Moment, facts: PageFacts): string {
  if (isTimeOfEdit(listed, facts))
    return "The sitemap holds the time when the page was modified, not when it was published.";
  const gap = gapBetween(listed, stated);
  const isOffset =
    hasTime(listed) && hasTime(stated) && gap <= WIDEST_OFFSET && (gap + MINUTE) % (15 * MINUTE) <= 2 * MINUTE;
  return isOffset ? "That looks like a wrong time zone offset on one side." : "Google compares the two.";
}

const articleDateMismatch = pageRule(
  { id: "article-date-mismatch", severity: "warning", title: "The page has another publication date" },
  ({ article: { date, published }, facts }) => {
    if (!date || !published || !facts) return undefined;
    const sources = facts.published.map((dates) =>
      dates.flatMap((text) => {
        const moment = looseMomentOf(text);
        return moment ? { text, moment, gap: gapBetween(moment, published) } : [];
      }),
    );
    // Of several dates in one source, the others may be those of related articles.
    const [off] = sources.find((dates) => dates.length && dates.every(({ gap }) => gap > TOLERANCE)) ?? [];
    if (!off) return undefined;
    const bound = hasTime(published) && hasTime(off.moment) ? "" : "at least ";
    const message = say`The sitemap says ${quote(date.text)} and the page ${quote(off.text)}, ${bound}${duration(off.gap)} apart. ${causeOfGap(published, off.moment, facts)}`;
    const isUnanimous = sources.flat().every(({ moment }) => gapBetween(moment, off.moment) <= TOLERANCE);
    // With any other gap, the page's template may be the wrong one.
    const writtenIn = isTimeOfEdit(published, facts) ? "generator" : undefined;
    return [date, message, isUnanimous ? toW3cDate(off.text) : undefined, writtenIn];
  },
);

const articleTitleMismatch = pageRule(
  { id: "article-title-mismatch", severity: "warning", title: "The page has another headline" },
  ({ article, facts }) => {
    const { title, name } = article;
    const publication = foldText(name?.text ?? "");
    // A masthead is often an h1.
    const stated = facts?.headlines.filter((text) => ![publication, ""].includes(foldText(text))) ?? [];
    if (!title || !stated[0] || [...stated, facts?.title].some((text) => text && isSameTitle(title.text, text)))
      return undefined;
    const message = say`The sitemap says ${quote(title.text)} and the page ${quote(stated[0])}. Google asks for the headline as it appears on the page.`;
    return [title, message];
  },
);

const articleLanguageMismatch = pageRule(
  { id: "article-language-mismatch", severity: "warning", title: "The page is in another language" },
  ({ article: { language }, facts }) => {
    const [listed, stated] = [mainLanguageIn(language?.text), mainLanguageIn(facts?.language)];
    if (!language || !listed || !stated || listed === stated) return undefined;
    return [
      language,
      say`The sitemap says ${quote(language.text)}, and the lang of the page's <html> is ${quote(facts?.language ?? "")}. One of the two templates has a fixed language.`,
    ];
  },
);

export const ARTICLE_RULES: Rule[] = [
  articleUnreachable,
  articleNoindex,
  articleIsListing,
  articleDateMismatch,
  articleTitleMismatch,
  articleLanguageMismatch,
];
