// Headlines that carry more than the headline.
import type { Entry } from "../model/sitemap.js";
import { daysMeantBy } from "../shared/date-forms.js";
import { DAY, middleOf } from "../shared/dates.js";
import { LIMITS } from "../shared/limits.js";
import { foldText, quote } from "../shared/text.js";
import type { Rule } from "./support/rule.js";

/** Bars anywhere; dashes and the like between spaces, or after a script that uses no spaces. */
export const TITLE_SEPARATOR = /\s?[|｜]\s?|\s(?:[-–—·•»~/]|--|::)\s|(?<=[\u3000-\u9FFF\uFF00-\uFFEF])(?:[-_－]|——)/g;
export const MAY_HAVE_SEPARATOR = /[-|｜–—·•»~/:_－]/;

const PERSON = String.raw`\p{Lu}[\p{L}.'’-]*(?: (?:(?:and|&|de|van|von|der|da|la) )*\p{Lu}[\p{L}.'’-]*){1,4}`;
const BYLINE = new RegExp(`^(?<word>[Bb]y|[Vv]on|[Pp]ar|[Pp]or|[Oo]leh|Автор):? (?<person>${PERSON})$`, "u");
/** "By A Mile" and "By Two Votes" in a headline that capitalises every word. */
const NO_NAME =
  /^(?:an?|the|all|any|no|one|two|three|four|five|six|seven|eight|nine|ten|far|popular|next|your|our|his|her|their)\b| (?:nach|bis|zum?|zur|para|hasta) /i;

const hasLowerCaseWord = (text: string): boolean => /(?:^| )\p{Ll}{4}/u.test(text);

function isByline(part: string, separator: string, rest: string): boolean {
  const { word = "", person = "" } = BYLINE.exec(part)?.groups ?? {};
  if (!person || NO_NAME.test(person)) return false;
  // Elsewhere "von" or "por" may as well lead to a place, and capitals tell nothing where every word has one.
  return /[|｜]/.test(separator) || (/^by$/i.test(word) && (word === "by" || hasLowerCaseWord(rest)));
}

/** Another date, such as an anniversary's or an election's, is part of the story. */
function isPublicationDate(part: string, { published }: Entry): boolean {
  return (
    /\d{4}/.test(part) &&
    daysMeantBy(part).some((day) => !published || Math.abs(Date.parse(day) - middleOf(published)) < 3 * DAY)
  );
}

function kindOfExtra(part: string, separator: string, rest: string, article: Entry): string | undefined {
  const name = article.name && foldText(article.name.text).replace(/^the/, "");
  if (name && part.length < 3 * name.length + 10 && foldText(part).replace(/^the/, "") === name)
    return "the publication's name";
  return isByline(part, separator, rest) ? "a byline" : isPublicationDate(part, article) ? "the date" : undefined;
}

interface Extra {
  kind: string;
  part: string;
  rest: string;
}

/** Tries the last separators and then the first, since a name may have a separator of its own. */
function extraIn(title: string, article: Entry): Extra | undefined {
  const splits = [...title.matchAll(TITLE_SEPARATOR)].map(({ 0: separator, index }) => ({
    separator,
    before: title.slice(0, index).trim(),
    after: title.slice(index + separator.length).trim(),
  }));
  const candidates = [
    ...splits
      .slice(-2)
      .reverse()
      .map(({ separator, before, after }) => ({ separator, part: after, rest: before })),
    ...splits.slice(0, 2).map(({ separator, before, after }) => ({ separator, part: before, rest: after })),
  ];
  for (const { separator, part, rest } of candidates) {
    const kind = rest && kindOfExtra(part, separator, rest, article);
    if (kind) return { kind, part, rest };
  }
  return undefined;
}

export function withoutExtras(title: string, article: Entry): string {
  const extra = extraIn(title, article);
  return extra ? withoutExtras(extra.rest, article) : title;
}

const newsTitleExtra: Rule = {
  id: "news-title-extra",
  severity: "warning",
  basis: "Google",
  writtenIn: "content",
  title: "A headline has more than the headline",
  file({ articles }, report) {
    for (const article of articles) {
      const { title } = article;
      if (!title || title.text.length > LIMITS.comparedLength || !MAY_HAVE_SEPARATOR.test(title.text)) continue;
      const extra = extraIn(title.text, article);
      if (!extra) continue;
      const message = `The headline includes ${extra.kind}, ${quote(extra.part)}. Google asks for the headline alone, and may show the rest as part of it.`;
      report({ at: title, message, fix: withoutExtras(extra.rest, article) });
    }
  },
};

export const TITLE_RULES: Rule[] = [newsTitleExtra];
