// A template gives all entries one shape. Once libxml has passed one entry, it need see only the values that differ.
import type { Element } from "../../model/sitemap.js";
import { ElementInContext } from "./copy.js";
import { declarationOf, isDeclared } from "./declared.js";

const needsValidation = ({ name, text, attributes }: Element, valid: Element): boolean =>
  (attributes !== undefined || (text !== valid.text && !(text && declarationOf(name).isFreeText))) && isDeclared(name);

/** False when more than values differ, and `into` is then of no use. */
function addDifferences(parent: Element, valid: Element, entry: Element, into: ElementInContext[]): boolean {
  const { children } = parent;
  if (parent.text || parent.attributes || children.length !== valid.children.length) return false;
  for (let index = 0; index < children.length; index++) {
    const element = children[index];
    const other = valid.children[index];
    if (!element || element.name !== other?.name) return false;
    if (element.children.length || other.children.length) {
      if (!isDeclared(element.name) || !addDifferences(element, other, entry, into)) return false;
    } else if (needsValidation(element, other)) into.push(new ElementInContext(element, parent, entry));
  }
  return true;
}

/** What libxml must see of an entry, given entries that it has passed. Undefined if none has its shape. */
export function differencesOf(entry: Element, valid: readonly Element[]): ElementInContext[] | undefined {
  for (const shape of valid) {
    const values: ElementInContext[] = [];
    if (addDifferences(entry, shape, entry, values)) return values;
  }
  return undefined;
}
