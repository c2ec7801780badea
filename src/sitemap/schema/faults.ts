// The faults for what the schemas refuse: the message of each, and the rule that it belongs to.
import type { ReadingFault } from "../../model/fault.js";
import { type Element, familyOf, FOREIGN, localName } from "../../model/sitemap.js";
import { type Message, quote, say } from "../../shared/message.js";
import { alternatives, tag } from "../../shared/text.js";
import { declarationOf, holdsValue, parentsOf } from "./declared.js";

/** Google defined these tags in 2011, and no longer reads them. */
export const RETIRED = ["access", "genres", "keywords", "stock_tickers", "geo_locations"].map((name) => `news:${name}`);

const WHAT_IS_MISSING: Record<string, string> = {
  loc: "The URL is missing: ",
  "news:publication": "The publication's name and language are missing: ",
  "news:name": "The publication's name is missing: ",
  "news:language": "The language is missing: ",
  "news:publication_date": "The publication date is missing: ",
  "news:title": "The headline is missing: ",
};

const isMedia = (name: string): boolean => ["image", "video"].includes(familyOf(name));

/** Images, videos and retired tags have rules of their own, which do not block. */
function ruleFor(name: string, usualRule: string): string {
  if (isMedia(name)) return familyOf(name) === "image" ? "image-invalid" : "video-invalid";
  return RETIRED.includes(name) ? "news-legacy-value" : usualRule;
}

export const missingElement = (parent: Element, name: string): ReadingFault => ({
  rule: ruleFor(parent.name, "element-missing"),
  at: parent,
  element: name,
  message: say`${WHAT_IS_MISSING[name] ?? ""}${tag(parent.tag)} has no ${tag(name)}. Google requires it.`,
});

export const duplicateElement = (element: Element, parent: Element): ReadingFault => ({
  rule: ruleFor(element.name, "element-duplicate"),
  at: element,
  message: say`${tag(parent.tag)} has more than one ${tag(element.tag)} in it. Google allows only one.`,
});

export const unexpectedAttribute = (element: Element): ReadingFault => ({
  rule: ruleFor(element.name, "value-invalid"),
  at: element,
  message: say`${tag(element.tag)} has the attribute ${quote(Object.keys(element.attributes ?? {})[0] ?? "")}, but takes none.`,
});

export const strayText = (parent: Element): ReadingFault => ({
  rule: ruleFor(parent.name, "element-unexpected"),
  at: { name: parent.name, offset: parent.textOffset },
  message: say`Stray text stands in ${tag(parent.tag)}, which may hold only elements.`,
  isStray: true,
});

/** `meant` is the element that it was probably meant to be. */
export function unexpectedElement(at: Element, parent: Element, meant: string | undefined): ReadingFault {
  const [found, around] = [tag(at.tag), tag(parent.tag)];
  const { children, required } = declarationOf(parent.name);
  if (holdsValue(parent.name)) {
    const message = say`${around} holds plain text only, but has the element ${found} in it. Strip the markup.`;
    return { rule: ruleFor(parent.name, "element-unexpected"), at, message, element: parent.name };
  }
  // A required element that is misspelt is not reported as missing, so this fault must block in its place.
  const isRequired = meant !== undefined && !isMedia(parent.name) && required.includes(meant);
  const rule = ruleFor(isRequired ? meant : at.name, "element-unexpected");
  if (meant) {
    const prefix = at.tag.slice(0, at.tag.indexOf(":") + 1);
    const suggestion = familyOf(meant) === familyOf(at.name) ? prefix + localName(meant) : meant;
    const message = say`${found} is not an element of ${around}. It should be ${tag(suggestion)} there.`;
    return { rule, at, message, suggestion };
  }
  if (at.name === FOREIGN) {
    const message = say`${found} is wrapped around sitemap elements, which hides them from Google. Is this a template that was not rendered?`;
    return { rule, at, message };
  }
  const rightParents = parentsOf(at.name);
  const remedy = rightParents.length
    ? `It belongs directly in ${alternatives(rightParents.map(tag))} instead.`
    : `Only ${alternatives(children.filter((name) => !RETIRED.includes(name)).map(tag))} may stand there.`;
  return { rule, at, message: say`${found} is not allowed in ${around}. ${remedy}`, isStray: !rightParents.length };
}

export const describeRefused = (element: Element): Message =>
  say`${tag(element.tag)} is ${quote(element.text, 60)}, but must be ${declarationOf(element.name).expected ?? "valid"}.`;

/** Undefined for a value that is left to the rules, which can say more about it. */
export function refusedValueFault(at: Element): ReadingFault | undefined {
  const { name } = at;
  if (!at.text && parentsOf(name).some((parent) => declarationOf(parent).required.includes(name))) {
    const message = say`${WHAT_IS_MISSING[name] ?? ""}${tag(at.tag)} is empty. Google requires it.`;
    return { rule: ruleFor(name, "element-missing"), at, message };
  }
  return isMedia(name) ? { rule: ruleFor(name, "value-invalid"), at, message: describeRefused(at) } : undefined;
}
