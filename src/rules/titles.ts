// Headlines that carry more than the headline.
import type { Entry } from "../model/sitemap.js";
import { daysMeantBy } from "../shared/date-forms.js";
import { DAY, middleOf } from "../shared/dates.js";
import { LIMITS } from "../shared/limits.js";
import { quote, say } from "../shared/message.js";
import { foldText } from "../shared/text.js";
import { eachValue, type Rule } from "./support/rule.js";

/** Bars anywhere; dashes and the like between spaces, or after a script that uses no spaces. */
export const TITLE_SEPARATOR = /\s?[|｜]\s?|\s(?:[-–—·•»~/]|--|::)\s|(?<=[\u3000-\u9FFF\uFF00-\uFFEF])(?:[-_－]|——)/g;
export const MAY_HAVE_SEPARATOR = /[-|｜–—·•»~/:_－]/;

const PERSON = String.raw`\p{Lu}[\p{L}.'’-]*(?: (?:(?:and|&|de|van|von|der|da|la) )*\p{Lu}[\p{L}.'’-]*){1,4}`;
const BYLINE = new RegExp(`^(?<word>[Bb]y|[Vv]on|[Pp]ar|[Pp]or|[Oo]leh|Автор):? (?<person>${PERSON})$`, "u");
/** "By A Mile" and "By Two Votes" in a headline that capitalises every word. */
const NOT_A_PERSON =
  /^(?:an?|the|all|any|no|one|two|three|four|five|six|seven|eight|nine|ten|far|popular|next|your|our|his|her|their)\b| (?:nach|bis|zum?|zur|para|hasta) /i;

/** A headline, cut at a separator into a part at one end and the rest. */
interface Split {
  part: string;
  separator: string;
  rest: string;
  isFirst: boolean;
}

const hasLowerCaseWord = (text: string): boolean => /(?:^| )\p{Ll}{4}/u.test(text);

const isAtBar = ({ separator }: Split): boolean => /[|｜]/.test(separator);

function isByline(split: Split): boolean {
  const { part, rest, isFirst } = split;
  const { word = "", person = "" } = BYLINE.exec(part)?.groups ?? {};
  if (!person || NOT_A_PERSON.test(person)) return false;
  // Capitals tell nothing where every word has one, and a headline may start with "Von Miller" or "Por Qué".
  const standsOut = /^\p{Ll}/u.test(word) || hasLowerCaseWord(rest);
  if (!/^by$/i.test(word)) return isAtBar(split) && (part.includes(":") || (standsOut && !isFirst));
  return (standsOut || isAtBar(split)) && (!isFirst || rest.length > part.length);
}

/** Another date, such as an anniversary's or an election's, is part of the story. */
function isPublicationDate(part: string, { published }: Entry): boolean {
  return (
    /\d{4}/.test(part) &&
    daysMeantBy(part).some((day) => !published || Math.abs(Date.parse(day) - middleOf(published)) < 3 * DAY)
  );
}

function kindOfExtra(split: Split, article: Entry): string | undefined {
  const { part } = split;
  const name = article.name && foldText(article.name.text).replace(/^the/, "");
  if (name && part.length < 3 * name.length + 10 && foldText(part).replace(/^the/, "") === name)
    return "the publication's name";
  return isByline(split) ? "a byline" : isPublicationDate(part, article) ? "the date" : undefined;
}

/** Tries the last separators and then the first, since a name may have a separator of its own. */
function extrasIn(title: string, article: Entry): (Split & { kind: string })[] {
  const cuts = [...title.matchAll(TITLE_SEPARATOR)].map(({ 0: separator, index }) => ({
    separator,
    before: title.slice(0, index).trim(),
    after: title.slice(index + separator.length).trim(),
  }));
  const splits: Split[] = [
    ...cuts
      .slice(-2)
      .reverse()
      .map(({ separator, before, after }) => ({ separator, part: after, rest: before, isFirst: false })),
    ...cuts
      .slice(0, 2)
      .map(({ separator, before, after }) => ({ separator, part: before, rest: after, isFirst: true })),
  ];
  return splits.flatMap((split) => {
    const kind = split.rest && kindOfExtra(split, article);
    return kind ? { ...split, kind } : [];
  });
}

/** Such as "Time" or "The Sun", which a headline may have after a dash as a word of its own. */
const ONE_WORD = /^(?:\p{L}{2,3} )?\p{LC}+$/u;

function isCertainlyTheName(split: Split, { name }: Entry): boolean {
  const { part, rest, isFirst } = split;
  const startsSentence = isFirst && /^\p{Ll}/u.test(rest);
  return part === name?.text && !startsSentence && (isAtBar(split) || !ONE_WORD.test(part));
}

/** With `onlyName`, all stays that may be a part of the story. */
export function withoutExtras(title: string, article: Entry, onlyName = false): string {
  const extra = extrasIn(title, article).find((split) => !onlyName || isCertainlyTheName(split, article));
  return extra ? withoutExtras(extra.rest, article, onlyName) : title;
}

const newsTitleExtra: Rule = {
  id: "news-title-extra",
  severity: "warning",
  writtenIn: "content",
  title: "A headline has more than the headline",
  file: eachValue(["title"], (title, article) => {
    if (title.length > LIMITS.comparedLength || !MAY_HAVE_SEPARATOR.test(title)) return undefined;
    const [extra] = extrasIn(title, article);
    if (!extra) return undefined;
    const message = say`The headline includes ${extra.kind}, ${quote(extra.part)}. Google asks for the headline alone, and may show the rest as part of it.`;
    const bare = withoutExtras(title, article, true);
    return { message, repair: bare === title ? undefined : bare, suggestion: withoutExtras(extra.rest, article) };
  }),
};

export const TITLE_RULES: Rule[] = [newsTitleExtra];
