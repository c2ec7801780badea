// Questions about elements that the schemas answer.
import { type Element, familyOf, findDescendant, FOREIGN } from "../../model/sitemap.js";
import { type Declaration, VOCABULARY } from "./vocabulary.static.js";

const DECLARATIONS = new Map(Object.entries(VOCABULARY));
const UNDECLARED: Declaration = { children: [], required: [], choices: [], isFreeText: false };

export const isDeclared = (name: string): boolean => DECLARATIONS.has(name);

export const declarationOf = (name: string): Declaration => DECLARATIONS.get(name) ?? UNDECLARED;

export const holdsValue = (name: string): boolean => declarationOf(name).children.length === 0;

export const parentsOf = (name: string): string[] =>
  [...DECLARATIONS].filter(([, { children }]) => children.includes(name)).map(([parent]) => parent);

/** These may occur any number of times, so each is validated apart from its parent. */
export const repeats = (name: string): boolean =>
  name === "url" || name === "sitemap" || name === "image:image" || name === "video:video";

/** Elements that the schemas do not describe: those of other namespaces, unless they hide an article from Google. */
export function isIgnored(element: Element): boolean {
  if (isDeclared(element.name)) return false;
  if (element.name !== FOREIGN && ["core", "news"].includes(familyOf(element.name))) return false;
  return !findDescendant(element, ({ name }) => name === "url" || name === "news:news");
}
