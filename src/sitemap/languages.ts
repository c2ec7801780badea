// Reads language codes as people write them.
import { LANGUAGE_CODES, TWO_LETTER_CODES } from "./iso-639.static.js";

/** Withdrawn from ISO 639, but still written by Java and others. */
const WITHDRAWN: Record<string, string> = { iw: "he", in: "id", ji: "yi", jw: "jv", mo: "ro" };
/** Countries with one language, whose code is no language's. */
const COUNTRIES: Record<string, string> = { jp: "ja", cz: "cs", dk: "da", gr: "el", ua: "uk", vn: "vi", cn: "zh-cn" };

const lookUp = (table: Record<string, string>, key: string): string | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

export const isLanguageCode = (code: string): boolean =>
  /^[a-z]{2,3}$/.test(code) && LANGUAGE_CODES.includes(` ${code} `);

export const twoLetterCodeOf = (code: string): string => lookUp(TWO_LETTER_CODES, code) ?? code;

/** The language of a tag such as `EN`, `pt_BR` or `zh-Hant`, and its further parts in lower case. */
export function parseLanguageTag(text: string): { language: string; subtags: string[] } | undefined {
  if (!/^[a-z]{2,3}(?:[-_][a-z\d]{2,8}){0,3}(?:\.utf-?8)?$/i.test(text)) return undefined;
  const [code = "", ...subtags] = text.toLowerCase().replace(/\..*/, "").split(/[-_]/);
  const language = lookUp(WITHDRAWN, code) ?? code;
  return isLanguageCode(language) ? { language, subtags } : undefined;
}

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

/** The same for all ways to write one language, such as `nb-NO` and `no`. */
export function mainLanguageIn(text: string | undefined): string | undefined {
  const code = parseLanguageTag(text ?? "")?.language;
  return code === undefined || ["und", "mul", "zxx"].includes(code)
    ? undefined
    : (WIDER[twoLetterCodeOf(code)] ?? twoLetterCodeOf(code));
}

const isLocale = (language: string, country: string): boolean =>
  new Intl.DateTimeFormat(`${language}-${country}`).resolvedOptions().locale === `${language}-${country.toUpperCase()}`;

const isCountry = (code: string): boolean =>
  new Intl.DisplayNames("en", { type: "region", fallback: "none" }).of(code.toUpperCase()) !== undefined;

/** Intl calls Norwegian `nb`, where sites write `no`. */
const mainLanguageOf = (country: string): string =>
  new Intl.Locale(`und-${country}`).maximize().language.replace(/^nb$/, "no");

/** Sites also write the country first: `ca-en` is English in Canada, not Catalan, and `in` may be India. */
export function mayStartWithCountry(text: string): boolean {
  const [, first, written = ""] = /^([a-z]{2})(?:[-_]([a-z]{2,8}))?$/i.exec(text) ?? [];
  if (!first) return false;
  const [country, language] = [first.toLowerCase(), twoLetterCodeOf(written.toLowerCase())];
  if (country === "in") return language !== "id";
  // `UK` and `BR` in capitals are more likely countries than Ukrainian and Breton.
  if (!written) return first !== country && isCountry(country) && mainLanguageOf(country) !== country;
  if (language.length !== 2 || !isLanguageCode(language)) return false;
  if (isLocale(country, language)) {
    if (!isLocale(language, country)) return false;
    // Both orders exist. `fr_CA` and `de_DE` are clear, since France speaks `fr`. Canada does not speak `ca`, nor Sweden `se`.
    const isUsualOrder = language === country || written === language.toUpperCase();
    return !isUsualOrder || mainLanguageOf(country) !== country;
  }
  return isCountry(country);
}

let codesByOwnName: Map<string, string> | undefined;

/** The code for a language's English name, its own name, or its country's code. */
export function codeMeantBy(text: string): string | undefined {
  const word = text.toLowerCase();
  const known = lookUp(COUNTRIES, word.replace(/^(..)[-_]\1$/, "$1")) ?? lookUp(TWO_LETTER_CODES, word);
  if (known ?? word.length > 30) return known;
  codesByOwnName ??= new Map(
    [...new Set(Object.values(TWO_LETTER_CODES))]
      // Intl would answer for the others in the machine's language.
      .filter((code) => Intl.DisplayNames.supportedLocalesOf(code).length)
      .map((code) => [new Intl.DisplayNames(code, { type: "language" }).of(code)?.toLowerCase() ?? code, code]),
  );
  return codesByOwnName.get(word);
}
