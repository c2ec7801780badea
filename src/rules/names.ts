// The publication's name, which Google matches exactly.
import type { Entry } from "../model/sitemap.js";
import { mostCommon, groupBy, rememberLast } from "../shared/collections.js";
import { isUrl } from "../shared/hosts.js";
import { LIMITS } from "../shared/limits.js";
import { quote, quoteEither, say } from "../shared/message.js";
import { foldText, plural } from "../shared/text.js";
import { eachValue, type Rule } from "./support/rule.js";

/** Names that look the same are the same. */
const normalise = rememberLast((name) =>
  name
    .slice(0, LIMITS.comparedLength)
    .normalize()
    .replace(/[ \t\r\n]+/g, " "),
);

const newsNameMismatch: Rule = {
  id: "news-name-mismatch",
  severity: "error",
  writtenIn: "content",
  title: "The publication's name is wrong",
  file({ articles }, report, { settings }) {
    const allowed = settings["publication-name"].map(normalise);
    if (!allowed.length) return;
    const suggestion = allowed.length === 1 ? allowed[0] : undefined;
    const expected = quoteEither(allowed);
    for (const { name } of articles) {
      if (!name || allowed.includes(normalise(name.text))) continue;
      const repair = allowed.find((other) => foldText(other) === foldText(name.text));
      const message = say`The publication's name is ${quote(name.text)}, but must be exactly ${expected}.`;
      report({ at: name, message, repair, suggestion });
    }
  },
};

/** Not those in a word, as in "(Re)Action". */
const PARENTHESES = /[(（][^()（）]*[)）](?![A-Za-z])/g;

const withoutParentheses = (name: string): string => normalise(name.replace(PARENTHESES, "")).trim();

const newsNameForm: Rule = {
  id: "news-name-form",
  severity: "warning",
  writtenIn: "content",
  title: "The publication's name is not as Google shows it",
  file: eachValue(["name"], (name, _, { settings }) => {
    // A user who gives the exact names knows how Google shows them.
    if (settings["publication-name"].length) return undefined;
    if (isUrl(name))
      return {
        message: say`The publication's name is the URL ${quote(name)}. Google needs the name as it shows it in Google News.`,
      };
    if (name.search(PARENTHESES) < 0) return undefined;
    const message = say`The publication's name is ${quote(name)}. Google asks to leave out anything in parentheses.`;
    return { message, repair: withoutParentheses(name) || undefined };
  }),
};

const newsNameVaries: Rule = {
  id: "news-name-varies",
  severity: "warning",
  writtenIn: "content",
  title: "The publication has several names",
  file({ articles }, report, { settings }) {
    const first = articles[0]?.name?.text;
    if (settings["publication-name"].length || articles.every(({ name }) => name?.text === first)) return;
    // A part in parentheses has its own rule.
    const nameOf = ({ name }: Entry): string => withoutParentheses(name?.text ?? "");
    const named = articles.filter((article) => article.language && nameOf(article));
    for (const group of groupBy(named, ({ language }) => language?.text.toLowerCase() ?? "").values()) {
      const usual = mostCommon(group.map(nameOf)) ?? "";
      const others = group.filter((article) => nameOf(article) !== usual);
      for (const article of others) {
        const name = nameOf(article);
        const message = say`The publication is ${quote(name)} here, but ${quote(usual)} in ${plural(group.length - others.length, "article")} of the same language. Google matches the name exactly. If both are right, list them in "publication-name".`;
        const isOtherSpelling = foldText(name) === foldText(usual) && 2 * others.length < group.length;
        report({ at: article.name, message, repair: isOtherSpelling ? usual : undefined });
      }
    }
  },
};

export const NAME_RULES: Rule[] = [newsNameMismatch, newsNameForm, newsNameVaries];
