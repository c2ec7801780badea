// Tells a template that has yet to be rendered from the output of one.
import type { Content } from "../model/sitemap.js";
import { LIMITS } from "../shared/limits.js";
import { elementsIn } from "./locs.js";
import { withoutSections } from "./sniff.js";

/** Liquid, Go, Jinja, Twig, Blade, ERB, EJS, JSP, PHP, Fluid, Smarty, FreeMarker, Velocity, Razor and plain tokens. */
const PLACEHOLDER =
  /\{\s*[^\s}"']|<[%#]|<\?(?!xml)|<\w+:|\$!?[a-z_]|^\s*@[\w(]|\[[[%]|%[a-z_]{3,}%|%\(\w+\)s|^%s$|###|^__\w+__$/i;

export const hasPlaceholder = (text: string): boolean => PLACEHOLDER.test(text);

const STATEMENT = /\{%|<%|<\?php|<f:|\{\{-? *(?:range|partial|template|#each)\b|@foreach/;
const FRONT_MATTER = /^\s*---\r?\n/;

/** Undefined when no such element has a value. */
function isAlwaysPlaceholder(text: string, name: string): boolean | undefined {
  const values = elementsIn(text, name, LIMITS.articles).flatMap(({ tag, value }) => {
    const attributes = tag.replace(/^\S+/, "");
    return PLACEHOLDER.test(attributes) ? attributes : value || [];
  });
  return values.length ? values.every(hasPlaceholder) : undefined;
}

/** A literal publication date, or literal article URLs, make a file output, whatever braces are left in it. */
export function isTemplate({ text, articleUrls }: Content): boolean {
  const literal = articleUrls.filter((url) => url.includes("/") && !PLACEHOLDER.test(url));
  if (new Set(literal).size > 1) return false;
  const isDatePlaceholder = isAlwaysPlaceholder(text, "publication_date");
  if (isDatePlaceholder === false) return false;
  if (FRONT_MATTER.test(text) || STATEMENT.test(withoutSections(text)) || isAlwaysPlaceholder(text, "loc")) return true;
  return isDatePlaceholder === true && (!literal.length || literal.length < articleUrls.length);
}
