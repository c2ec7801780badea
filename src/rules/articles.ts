// An entry against the page that it lists. What a page does not state is no finding.
import { isPreview, isProduction, mayBePreview } from "../model/deployment.js";
import type { Page, PageFacts } from "../model/page.js";
import type { Element } from "../model/sitemap.js";
import { looseMomentOf, toW3cDate } from "../shared/date-forms.js";
import { gapBetween, hasTime, HOUR, MINUTE, type Moment, NEWS_WINDOW, WIDEST_OFFSET } from "../shared/dates.js";
import { isSameSite, isUrl } from "../shared/hosts.js";
import { fileNameOf, pathOf } from "../shared/paths.js";
import { type Message, quote, quotePath, say } from "../shared/message.js";
import { duration, foldText } from "../shared/text.js";
import { parseLanguageTag, twoLetterCodeOf } from "../sitemap/languages.js";
import { type Context, rootOf, type Rule } from "./support/rule.js";
import { isSameTitle } from "./support/same-title.js";

type Verdict = [element: Element, message: Message, suggestion?: string | undefined] | undefined;

function pageRule(metadata: Omit<Rule, "pages">, judge: (page: Page, all: Page[], context: Context) => Verdict): Rule {
  return {
    ...metadata,
    pages({ listed: pages }, report, context) {
      for (const page of pages) {
        const [element, message = "", suggestion] = judge(page, pages, context) ?? [];
        if (element) report({ in: page.file, at: element, message, suggestion });
      }
    },
  };
}

const articleUnreachable = pageRule(
  { id: "article-unreachable", severity: "error", basis: "Google", title: "An article's page is missing" },
  ({ article, place, failure }) =>
    failure && [
      article.loc,
      say`The page ${quotePath(place.source)} ${place.origin ? failure.reason : "is not among the built files, with or without .html or /index.html."}`,
    ],
);

const articleNoindex = pageRule(
  {
    id: "article-noindex",
    severity: "error",
    basis: "Google",
    title: "An article's page tells Google to stay away",
    inBaseline: "serving",
  },
  ({ article, place, facts, noindexHeader, deployment }, all) => {
    const consequence = "so Google will not show the article. Remove that, or leave the article out of the sitemap.";
    if (facts?.noindexMeta)
      return [article.loc, say`The page has the meta tag ${quote(facts.noindexMeta)}, ${consequence}`];
    if (!noindexHeader || isPreview(deployment)) return undefined;
    // Hosting services send it with every page of a preview, which without `site` may pass for production.
    const isSiteWide =
      mayBePreview(deployment) &&
      all.every((other) => !other.facts || other.place.origin !== place.origin || other.noindexHeader);
    return isSiteWide
      ? undefined
      : [article.loc, say`The page is sent with ${quote(`X-Robots-Tag: ${noindexHeader}`)}, ${consequence}`];
  },
);

/** Percent-encoding may differ in letter case and in extent. */
const plainPath = (path: string): string =>
  path.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));

const canonicalOf = ({ facts, article }: Page): URL | null =>
  facts?.canonical ? URL.parse(facts.canonical, article.loc.text) : null;

/** As every page does on a preview that writes its own host into the sitemap. */
function namesProduction(page: Page): boolean {
  const { origin, path } = page.article.address;
  const canonical = canonicalOf(page);
  if (!canonical || origin !== page.place.origin || !isUrl(canonical.origin)) return false;
  return !isSameSite(origin, canonical.origin) && plainPath(pathOf(canonical)) === plainPath(path);
}

const articleNotCanonical = pageRule(
  {
    id: "article-not-canonical",
    severity: "warning",
    basis: "Google",
    title: "An article has another address than the one listed",
  },
  (page, all) => {
    const {
      article: { loc, address },
      place,
      redirectsTo,
    } = page;
    if (redirectsTo)
      return [loc, say`The URL redirects to ${quotePath(redirectsTo)}. List the address that Google should show.`];
    const canonical = canonicalOf(page);
    if (!canonical || (!isProduction(page.deployment) && all.every((other) => !other.facts || namesProduction(other))))
      return undefined;
    const path = plainPath(pathOf(canonical));
    const isListed = canonical.origin === address.origin && path === plainPath(address.path);
    const isAsRead = canonical.origin === place.origin && path === plainPath(place.path);
    if (isListed || isAsRead) return undefined;
    const meant = canonical.origin === place.origin ? address.origin + pathOf(canonical) : canonical.href;
    // Pages may inherit the canonical of the home page or of their section.
    const hasSlug = path.includes(plainPath(fileNameOf(address.path)).replace(/\.html?$/, ""));
    return [
      loc,
      say`The page names ${quotePath(canonical.href)} as its canonical URL. List that one, or correct the page.`,
      hasSlug ? meant : undefined,
    ];
  },
);

const TOLERANCE = 5 * MINUTE;

function causeOfGap(listed: Moment, stated: Moment, { modified }: PageFacts): string {
  const matches = (date: string): boolean =>
    gapBetween(looseMomentOf(date) ?? { earliest: NaN, latest: NaN }, listed) <= TOLERANCE;
  if (modified.some(matches))
    return "The sitemap holds the time when the page was modified, not when it was published.";
  const gap = gapBetween(listed, stated);
  const isOffset =
    hasTime(listed) && hasTime(stated) && gap <= WIDEST_OFFSET && (gap + MINUTE) % (15 * MINUTE) <= 2 * MINUTE;
  return isOffset ? "That looks like a wrong time zone offset on one side." : "Google compares the two.";
}

const articleDateMismatch = pageRule(
  { id: "article-date-mismatch", severity: "warning", basis: "Google", title: "The page has another publication date" },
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
    const message = say`The sitemap says ${quote(date.text)} and the page ${quote(off.text)}, ${duration(off.gap)} apart. ${causeOfGap(published, off.moment, facts)}`;
    const isUnanimous = sources.flat().every(({ moment }) => gapBetween(moment, off.moment) <= TOLERANCE);
    return [date, message, isUnanimous ? toW3cDate(off.text) : undefined];
  },
);

const articleTitleMismatch = pageRule(
  { id: "article-title-mismatch", severity: "warning", basis: "Google", title: "The page has another headline" },
  ({ article, facts }) => {
    const { title, name } = article;
    const publication = foldText(name?.text ?? "");
    // A masthead is often an h1.
    const stated = facts?.titles.filter((text) => ![publication, ""].includes(foldText(text))) ?? [];
    if (!title || !stated[0] || stated.some((text) => isSameTitle(title.text, text))) return undefined;
    const message = say`The sitemap says ${quote(title.text)} and the page ${quote(stated[0])}. Google asks for the headline as it appears on the page.`;
    return [title, message];
  },
);

/** Languages that are written under a wider one's code as often as under their own. */
const WIDER: Record<string, string> = {
  nb: "no",
  nn: "no",
  cmn: "zh",
  yue: "zh",
  fil: "tl",
  ckb: "ku",
  kmr: "ku",
  prs: "fa",
};

function languageOf(text: string | undefined): string | undefined {
  const code = parseLanguageTag(text ?? "")?.language;
  return code === undefined || ["und", "mul", "zxx"].includes(code)
    ? undefined
    : (WIDER[twoLetterCodeOf(code)] ?? twoLetterCodeOf(code));
}

const articleLanguageMismatch = pageRule(
  { id: "article-language-mismatch", severity: "warning", basis: "Ours", title: "The page is in another language" },
  ({ article: { language }, facts }) => {
    const [listed, stated] = [languageOf(language?.text), languageOf(facts?.language)];
    if (!language || !listed || !stated || listed === stated) return undefined;
    return [
      language,
      say`The sitemap says ${quote(language.text)}, and the lang of the page's <html> is ${quote(facts?.language ?? "")}. One of the two templates has a fixed language.`,
    ];
  },
);

/** A sitemap is often cached, or written by a job, so the newest articles get an hour. */
const isDue = ({ earliest, latest }: Moment, now: number): boolean =>
  now - earliest < NEWS_WINDOW && now - latest > HOUR;

const articleNotListed: Rule = {
  id: "article-not-listed",
  severity: "warning",
  basis: "Ours",
  title: "A fresh article is in no news sitemap",
  pages({ unlisted }, report, { settings: { now } }) {
    for (const { url, file, facts, noindexHeader, deployment } of unlisted) {
      if (!facts?.isNews || facts.noindexMeta || (noindexHeader && !isPreview(deployment))) continue;
      const [own, canonical] = [new URL(url), URL.parse(facts.canonical ?? url, url)];
      const [date = ""] = facts.published.flat();
      const published = looseMomentOf(date);
      if (!published || !isDue(published, now) || !canonical || plainPath(pathOf(canonical)) !== plainPath(pathOf(own)))
        continue;
      // On a preview that writes its own host, every page names production.
      if (!isSameSite(own.origin, canonical.origin) && own.origin !== file.origin) continue;
      const message = say`The page says that it is a NewsArticle of ${quote(date)}, and the ordinary sitemap has it, but no news sitemap does. Does the generator's query leave out a section or a type?`;
      report({ in: file, at: rootOf(file), article: url, message });
    }
  },
};

export const ARTICLE_RULES: Rule[] = [
  articleUnreachable,
  articleNoindex,
  articleNotCanonical,
  articleDateMismatch,
  articleTitleMismatch,
  articleLanguageMismatch,
  articleNotListed,
];
