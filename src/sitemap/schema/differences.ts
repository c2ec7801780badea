// A template gives all entries one shape. Once libxml has passed one entry, it need see only the values that differ.
import type { Element } from "../../model/sitemap.js";
import { ElementInContext } from "./copy.js";
import { declarationOf, isDeclared } from "./declared.js";

const needsValidation = ({ name, text, attributes }: Element, valid: Element): boolean =>
  attributes !== undefined || (text !== valid.text && !(text && declarationOf(name).isFreeText));

/** False when more than values differ, and `into` is then of no use. */
function addDifferences(parent: Element, validEntry: Element, entry: Element, into: ElementInContext[]): boolean {
  const { children } = parent;
  if (parent.text || parent.attributes || children.length !== validEntry.children.length) return false;
  for (let index = 0; index < children.length; index++) {
    const element = children[index];
    const other = validEntry.children[index];
    if (!element || element.name !== other?.name) return false;
    if (!isDeclared(element.name)) {
      if (element.children.length) return false;
    } else if (element.children.length || other.children.length) {
      if (!addDifferences(element, other, entry, into)) return false;
    } else if (needsValidation(element, other)) into.push(new ElementInContext(element, parent, entry));
  }
  return true;
}

/** What libxml must see of an entry, given a valid one that may be like it. */
export function partsToValidate(item: ElementInContext, validEntry: Element): ElementInContext[] {
  const values: ElementInContext[] = [];
  return addDifferences(item.element, validEntry, item.element, values) ? values : [item];
}
