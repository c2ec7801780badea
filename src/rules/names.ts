// The publication's name, which Google matches exactly.
import type { Entry } from "../model/sitemap.js";
import { mostCommon, groupBy, rememberLast } from "../shared/collections.js";
import { isUrl } from "../shared/hosts.js";
import { LIMITS } from "../shared/limits.js";
import { list, quote, say } from "../shared/message.js";
import { foldText, plural } from "../shared/text.js";
import type { Rule } from "./support/rule.js";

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
    for (const article of articles) {
      const { name } = article;
      if (!name || allowed.includes(normalise(name.text))) continue;
      const repair = allowed.find((other) => foldText(other) === foldText(name.text));
      const suggestion = allowed.length === 1 ? allowed[0] : undefined;
      const message = say`The publication's name is ${quote(name.text)}, but must be exactly ${list(
        allowed.map((other) => quote(other)),
        " or ",
      )}.`;
      report({ at: name, message, repair, suggestion });
    }
  },
};

/** Not those in a word, as in "(Re)Action". */
const PARENTHESES = /[(（][^()（）]*[)）](?![A-Za-z])/g;

function nameWithoutParentheses(name: string): string {
  const bare = name.replace(PARENTHESES, "");
  return bare === name ? name : normalise(bare).trim();
}

const newsNameForm: Rule = {
  id: "news-name-form",
  severity: "warning",
  writtenIn: "content",
  title: "The publication's name is not as Google shows it",
  file({ articles }, report, { settings }) {
    // A user who gives the exact names knows how Google shows them.
    if (settings["publication-name"].length) return;
    for (const article of articles) {
      const { name } = article;
      if (!name) continue;
      const bare = nameWithoutParentheses(name.text);
      if (isUrl(name.text)) {
        report({
          at: name,
          message: say`The publication's name is the URL ${quote(name.text)}. Google needs the name as it shows it in Google News.`,
        });
      } else if (bare !== name.text) {
        report({
          at: name,
          message: say`The publication's name is ${quote(name.text)}. Google asks to leave out anything in parentheses.`,
          repair: bare || undefined,
        });
      }
    }
  },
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
    const nameOf = ({ name }: Entry): string => normalise(name?.text.replace(PARENTHESES, "") ?? "").trim();
    const named = articles.filter((article) => article.language && nameOf(article));
    for (const group of groupBy(named, ({ language }) => language?.text.toLowerCase() ?? "").values()) {
      const usual = mostCommon(group.map(nameOf)) ?? "";
      const others = group.filter((article) => nameOf(article) !== usual);
      for (const article of others) {
        const name = nameOf(article);
        const message = say`The publication is ${quote(name)} here, but ${quote(usual)} in ${plural(group.length - others.length, "article")} of the same language. Google matches the name exactly. If both are right, list them in "publication-name".`;
        if (article.name)
          report({
            at: article.name,
            message,
            repair: foldText(name) === foldText(usual) && 2 * others.length < group.length ? usual : undefined,
          });
      }
    }
  },
};

export const NAME_RULES: Rule[] = [newsNameMismatch, newsNameForm, newsNameVaries];
