import { rememberLast } from "../shared/collections.js";
import { quote, say } from "../shared/message.js";
import { codeMeantBy, mayStartWithCountry, parseLanguageTag, twoLetterCodeOf } from "../sitemap/languages.js";
import { eachValue, type Rule, type ValueFault } from "./support/rule.js";

function checkCode(text: string): ValueFault {
  if (parseLanguageTag(text)) return undefined;
  const meant = codeMeantBy(text);
  const message = say`${quote(text, 60)} is not an ISO 639 language code. Google needs one of two or three letters, such as "en", or "zh-cn" or "zh-tw" for Chinese.`;
  return { message, repair: meant === "zh" ? undefined : meant };
}

/** The script decides, and without one the region. */
function chineseCodeOf(subtags: string[]): string | undefined {
  const has = (...names: string[]): boolean => names.some((name) => subtags.includes(name));
  if (has("hans", "hant")) return has("hans") ? "zh-cn" : "zh-tw";
  return has("cn", "sg", "my") ? "zh-cn" : has("tw", "hk", "mo") ? "zh-tw" : undefined;
}

function checkForm(text: string): ValueFault {
  const parsed = parseLanguageTag(text);
  if (!parsed) return undefined;
  const isChinese = twoLetterCodeOf(parsed.language) === "zh";
  const code = isChinese ? chineseCodeOf(parsed.subtags) : parsed.language;
  const form = isChinese
    ? say`"zh-cn" for Simplified and "zh-tw" for Traditional Chinese`
    : "the current ISO 639 code alone, in lower case, without a region";
  const message = say`The language is ${quote(text)}, but Google asks for ${form}.`;
  return code === text ? undefined : { message, repair: mayStartWithCountry(text) ? undefined : code };
}

export const LANGUAGE_RULES: Rule[] = [
  {
    id: "news-language-invalid",
    severity: "error",
    writtenIn: "content",
    title: "The language is not a language code",
    file: eachValue(["language"], rememberLast(checkCode)),
  },
  {
    id: "news-language-form",
    severity: "warning",
    writtenIn: "content",
    title: "The language is not written as Google asks",
    file: eachValue(["language"], rememberLast(checkForm)),
  },
];
