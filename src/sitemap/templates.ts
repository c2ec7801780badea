// Tells a template that has yet to be rendered from the output of one.
import type { Content } from "../model/sitemap.js";
import { withoutSections } from "./sniff.js";

/** Liquid, Go, Jinja, Twig, Blade, ERB, EJS, JSP, PHP, Fluid, Smarty, FreeMarker, Velocity, Razor and plain tokens. */
const PLACEHOLDER =
  /\{\s*[^\s}"']|<[%#]|<\?(?!xml)|<\w+:|\$!?[a-z_]|^\s*@[\w(]|\[[[%]|%[a-z_]{3,}%|%\(\w+\)s|^%s$|###|^__\w+__$/i;

export const hasPlaceholder = (text: string): boolean => PLACEHOLDER.test(text);

const STATEMENT = /\{%|<%|<\?php|<f:|\{\{-? *(?:range|partial|template|#each)\b|@foreach/;
const FRONT_MATTER = /^\s*---\r?\n/;

/** Start tag and content of each element with this local name, cut to a length that tells what it is. */
function* occurrences(text: string, name: string): Generator<{ attributes: string; value: string }> {
  const pattern = new RegExp(`<(?:[\\w.-]{1,64}:)?${name}(\\s[^>]{0,200})?>((?:(?!</)[^]){0,300})`, "g");
  for (const [, attributes = "", value = ""] of text.matchAll(pattern)) {
    yield { attributes, value: value.replace(/<!\[CDATA\[|\]\]>/g, "").trim() };
  }
}

/** Undefined when no such element has a value. */
function isAlwaysPlaceholder(text: string, name: string): boolean | undefined {
  let seen: true | undefined;
  for (const { attributes, value } of occurrences(text, name)) {
    if (PLACEHOLDER.test(value) || PLACEHOLDER.test(attributes)) seen = true;
    else if (value) return false;
  }
  return seen;
}

/** A literal publication date, or literal article URLs, make a file output, whatever braces are left in it. */
export function isTemplate({ text: source, articleUrls }: Content): boolean {
  const literal = articleUrls.filter((url) => url.includes("/") && !PLACEHOLDER.test(url));
  if (new Set(literal).size > 1) return false;
  const text = withoutSections(source, (section) => section.startsWith("<![CDATA["));
  const isDatePlaceholder = isAlwaysPlaceholder(text, "publication_date");
  if (isDatePlaceholder === false) return false;
  if (FRONT_MATTER.test(text) || STATEMENT.test(text) || isAlwaysPlaceholder(text, "loc")) return true;
  return isDatePlaceholder === true && (!literal.length || literal.length < articleUrls.length);
}
