// Values that are not the article's own: a program's placeholder, or one value for all.
import type { Element, Entry } from "../model/sitemap.js";
import { groupBy, rememberLast } from "../shared/collections.js";
import { LIMITS } from "../shared/limits.js";
import { type Message, quote, quotePath, say } from "../shared/message.js";
import { digits } from "../shared/text.js";
import { findPlaceholders, placeholderInText, placeholderInUrl } from "./support/placeholders.js";
import type { Rule } from "./support/rule.js";
import { MAY_HAVE_SEPARATOR, TITLE_SEPARATOR, withoutExtras } from "./titles.js";

/** Fewer headlines may share a subject by chance. */
const FEWEST_WITH_PLACEHOLDER = 3;
const FEWEST_WITH_WORD = 5;
const FEWEST_ALIKE = 5;

/** Everyday words in English and German. */
const WORD = /^(?:None|null)$/;
/** Some blogs start each headline with a label such as "{Review}". */
const LABEL = /^\{ ?[A-Z][A-Za-z]* ?\}$/;

/** The placeholders that stand alone on one side of a separator in a headline. */
const placeholdersBesideSeparator = (text: string): string[] =>
  text.length <= LIMITS.comparedLength && MAY_HAVE_SEPARATOR.test(text)
    ? text.split(TITLE_SEPARATOR).flatMap((part) => placeholderInText(part) ?? [])
    : [];

/** Django prints "Post object (2)". After a word that names no kind of article, it may be a headline about an object. */
const MAY_BE_HEADLINE =
  /^(?!(?:Article|Blog|Content|Entry|Headline|Item|News|Page|Post|Publication|Story|Title)\w* )[A-Z]?[a-z]+ object \(\d+\)$/;

/** A template may add the publication's name, a byline or the date to a headline that is missing. */
function placeholderInTitle({ text }: Element, entry: Entry): string | undefined {
  const found =
    placeholderInText(text) ??
    (placeholdersBesideSeparator(text).length ? placeholderInText(withoutExtras(text, entry)) : undefined);
  return found && !MAY_BE_HEADLINE.test(found) ? found : undefined;
}

/** One headline may be about a placeholder. When most have the same one, a program wrote it. */
function findSharedPlaceholders(titles: Element[]): Map<Element, string> {
  // Most headlines show at a glance that they have none.
  const suspects = titles.filter(({ text }) => MAY_HAVE_SEPARATOR.test(text) || findPlaceholders(text).length);
  const uses = (2 * suspects.length > titles.length ? suspects : []).flatMap((title) => {
    const separate = [
      ...placeholdersBesideSeparator(title.text),
      ...title.text.split(": ", 2).filter((part) => WORD.test(part)),
    ];
    return [...new Set([...separate, ...findPlaceholders(title.text)])]
      .filter((placeholder) => !LABEL.test(placeholder))
      .map((placeholder) => ({
        title,
        placeholder,
        isWord: WORD.test(placeholder) && !separate.includes(placeholder),
      }));
  });
  // Each object is printed with its own number or address.
  const kinds = groupBy(uses, ({ placeholder }) => placeholder.replace(/(?:0x|@)[\da-f]+|\d+/gi, ""));
  const shared = [...kinds.values()].filter((kind) => {
    const count = new Set(kind.map(({ title }) => title)).size;
    const fewest = kind.some(({ isWord }) => isWord) ? FEWEST_WITH_WORD : FEWEST_WITH_PLACEHOLDER;
    return count >= fewest && count > titles.length / 2;
  });
  return new Map(shared.flat().map(({ title, placeholder }) => [title, placeholder]));
}

const textPlaceholder: Rule = {
  id: "text-placeholder",
  severity: "error",
  writtenIn: "content",
  title: "A value was never filled in",
  file({ entries }, report, { file }) {
    const describe = (subject: string, placeholder: string): Message =>
      say`${subject} has ${quote(placeholder)} where a value belongs. Look for a mistyped or empty field, or a template that was not rendered.`;
    const hides = [{ rules: ["loc-duplicate", "loc-unescaped", "news-entries-alike", "news-title-extra"] }];
    // Where most names are placeholders, the real one would seem to be the wrong one.
    const hidesOtherNames = [{ rules: ["news-name-varies", "news-name-form"], in: [file] }];
    const placeholderInName = rememberLast(placeholderInText);
    const shared = findSharedPlaceholders(entries.map(({ title }) => title).filter((title) => title !== undefined));
    for (const entry of entries) {
      const { loc, name, title } = entry;
      const inUrl = loc && placeholderInUrl(loc.text);
      if (inUrl) report({ at: loc, message: describe("The URL", inUrl), hides });
      const inName = name && placeholderInName(name.text);
      if (inName) report({ at: name, message: describe("The publication's name", inName), hides: hidesOtherNames });
      const inTitle = title && (placeholderInTitle(title, entry) ?? shared.get(title));
      if (inTitle) report({ at: title, message: describe("The headline", inTitle), hides });
    }
  },
};

const newsEntriesAlike: Rule = {
  id: "news-entries-alike",
  severity: "error",
  writtenIn: "generator",
  title: "Every article has the same URL or headline",
  fewestArticles: FEWEST_ALIKE,
  file({ articles }, report, { file }) {
    const [first] = articles;
    if (!first || articles.length < FEWEST_ALIKE) return;
    const sharedBy = (valueOf: (article: Entry) => string | undefined): string | undefined =>
      articles.every((article) => valueOf(article) === valueOf(first)) ? valueOf(first) : undefined;
    const describe = (value: Message): Message =>
      say`All ${digits(articles.length)} articles have ${value}. Take it from each article, and not from the site or from a variable outside the loop.`;
    const url = sharedBy(({ address }) => address && address.origin + address.path);
    const headline = sharedBy(({ title }) => title?.text);
    if (url) {
      const hides = [{ rules: ["loc-duplicate"], in: [file] }];
      report({ at: first.loc, article: null, message: describe(say`the URL ${quotePath(url)}`), hides });
    } else if (headline)
      report({ at: first.title, article: null, message: describe(say`the headline ${quote(headline)}`) });
  },
};

export const PLACEHOLDER_RULES: Rule[] = [textPlaceholder, newsEntriesAlike];
