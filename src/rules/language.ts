import { rememberLast } from "../collections.js";
import { codeMeantBy, parseLanguageTag } from "../sitemap/languages.js";
import { quote } from "../text.js";
import { faultAt, type Rule } from "./rule.js";

type Verdict = [message: string, fix: string | undefined] | undefined;

function languageRule(metadata: Omit<Rule, "file">, judge: (language: string) => Verdict): Rule {
  const verdictOn = rememberLast(judge);
  return {
    ...metadata,
    file({ articles }, flag) {
      for (const article of articles) {
        const verdict = article.language && verdictOn(article.language.text);
        if (article.language && verdict) flag(faultAt(article.language, article, ...verdict));
      }
    },
  };
}

const newsLanguageInvalid = languageRule(
  { id: "news-language-invalid", severity: "error", basis: "Google", title: "The language is not a language code" },
  (text) => {
    if (parseLanguageTag(text)) return undefined;
    const meant = codeMeantBy(text);
    const message = `${quote(text, 60)} is not an ISO 639 language code. Google needs one of two or three letters, such as "en", or "zh-cn" or "zh-tw" for Chinese.`;
    return [message, meant === "zh" ? undefined : meant];
  },
);

export const LANGUAGE_RULES: Rule[] = [newsLanguageInvalid];
