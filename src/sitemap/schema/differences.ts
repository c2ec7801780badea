// A template gives all entries one shape. Once libxml has passed one entry, it need see only the values that differ.
import type { Element } from "../../model/sitemap.js";
import { ElementInContext } from "./copy.js";
import { declarationOf, isDeclared } from "./declared.js";

/** An element that libxml has passed, with what the schemas say of it. */
export interface Shape {
  readonly name: string;
  readonly text: string;
  readonly isDeclared: boolean;
  readonly isFreeText: boolean;
  readonly children: readonly Shape[];
}

export const shapeOf = ({ name, text, children }: Element): Shape => ({
  name,
  text,
  isDeclared: isDeclared(name),
  isFreeText: declarationOf(name).isFreeText,
  children: children.map(shapeOf),
});

const needsValidation = ({ text, attributes }: Element, valid: Shape): boolean =>
  attributes !== undefined || (!(valid.isFreeText && text) && text !== valid.text);

/** False when more than values differ, and `into` is then of no use. */
function addDifferences(parent: Element, valid: Shape, entry: Element, into: ElementInContext[]): boolean {
  const { children } = parent;
  if (parent.text || parent.attributes || children.length !== valid.children.length) return false;
  for (let index = 0; index < children.length; index++) {
    const element = children[index];
    const other = valid.children[index];
    if (!element || element.name !== other?.name) return false;
    if (!other.isDeclared) {
      if (element.children.length) return false;
    } else if (element.children.length || other.children.length) {
      if (!addDifferences(element, other, entry, into)) return false;
    } else if (needsValidation(element, other)) into.push(new ElementInContext(element, parent, entry));
  }
  return true;
}

/** What libxml must see of an entry, given the shapes of valid ones. Undefined if it has none of them. */
export function differencesOf(entry: Element, valid: readonly Shape[]): ElementInContext[] | undefined {
  for (const shape of valid) {
    const values: ElementInContext[] = [];
    if (addDifferences(entry, shape, entry, values)) return values;
  }
  return undefined;
}
