// What the schemas declare, read from them so that explanations and short cuts cannot drift from what libxml enforces.
import { acceptsAnyText, typeOf, type ValueType } from "./facets.js";
import { ELEMENTS, type XsdNode } from "./xsd.js";

export interface Declaration {
  /** In the order of Google's schema. Empty for an element that holds a value. */
  children: string[];
  required: string[];
  /** The values that its type enumerates, if any. */
  choices: string[];
  /** Any value will do that is not blank. */
  isFreeText: boolean;
  type?: ValueType;
}

function referencesIn(node: XsdNode): { name: string; isRequired: boolean }[] {
  const { ref, minOccurs } = node.attributes;
  return ref ? [{ name: ref, isRequired: minOccurs !== "0" }] : node.children.flatMap(referencesIn);
}

function declare(element: XsdNode): Declaration {
  const references = referencesIn(element);
  const type = typeOf(element);
  return {
    children: references.map(({ name }) => name),
    required: references.filter(({ isRequired }) => isRequired).map(({ name }) => name),
    choices: type.facets.enumeration ?? [],
    isFreeText: acceptsAnyText(type) && element.attributes.fixed === undefined,
    type,
  };
}

export const VOCABULARY: Record<string, Declaration> = Object.fromEntries(
  ELEMENTS.map(([name, element]) => [name, declare(element)]),
);
