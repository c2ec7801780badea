// libxml names only the first fault among an element's children, in words that differ between its versions.
// Once it has refused an element, this lists all of them.
import type { ReadingFault } from "../../model/fault.js";
import { childOf, type Element, findDescendant, FOREIGN, localName } from "../../model/sitemap.js";
import { LIMITS } from "../../shared/limits.js";
import { misspellingOf } from "../../shared/text.js";
import { declarationOf, isDeclared, isIgnored, repeats } from "./declared.js";
import { duplicateElement, missingElement, strayText, unexpectedElement } from "./faults.js";

/** Names from RSS, from schema.org and from habit. */
const SYNONYMS = Object.entries({
  publication_date: /^(?:pub\w*(?:date|time|at|on)|date\w*|published)$/,
  title: /^(?:headline|\w+title)$/,
  name: /^\w+name$/,
  language: /^(?:\w*lang|\w+language)$/,
  loc: /^(?:link|location)$/,
  lastmod: /^(?:lastmodified|modified|updated)$/,
  changefreq: /^changefrequency$/,
});

/** The child, of those that the parent lacks, that an unexpected one was meant to be. */
function meantBy(child: Element, absent: string[]): string | undefined {
  if (child.name === FOREIGN) return undefined;
  const local = localName(child.name).slice(0, 40);
  const word = local.toLowerCase().replace(/[-_]/g, "");
  const meant = isDeclared(child.name)
    ? local
    : (misspellingOf(local, absent.map(localName)) ?? SYNONYMS.find(([, pattern]) => pattern.test(word))?.[0]);
  return absent.find((name) => localName(name) === meant);
}

/** The element, or what it should hold, is written elsewhere in the entry, and is reported there. */
function isMisplaced(name: string, entry: Element, parent: Element): boolean {
  const wanted = [name, ...declarationOf(name).children];
  const strayIn = (holder: Element): boolean =>
    holder.children.some(
      (child) => wanted.includes(child.name) && !declarationOf(holder.name).children.includes(child.name),
    );
  const scope = repeats(parent.name) ? parent : entry;
  return strayIn(scope) || findDescendant(scope, strayIn) !== undefined;
}

/** `accepted` are the children that are in their right place. */
export function explainContent(
  parent: Element,
  entry: Element | undefined,
): { faults: ReadingFault[]; accepted: Element[] } {
  const { children: declared, required } = declarationOf(parent.name);
  const faults: ReadingFault[] = [];
  const accepted = new Map<string, Element>();
  const absent = declared.filter((name) => repeats(name) || !childOf(parent, name));
  const meanings = new Map<string, string | undefined>();

  if (declared.length && parent.text) faults.push(strayText(parent));
  for (const element of declared.length ? parent.children : parent.children.slice(0, 1)) {
    if (faults.length > LIMITS.faults) break;
    const { name } = element;
    if (!declared.includes(name)) {
      if (declared.length && isIgnored(element)) continue;
      if (!meanings.has(name)) meanings.set(name, meanings.size < 1000 ? meantBy(element, absent) : undefined);
      faults.push(unexpectedElement(element, parent, meanings.get(name)));
    } else if (accepted.has(name)) faults.push(duplicateElement(element, parent));
    else if (!repeats(name)) accepted.set(name, element);
  }

  const misspelt = new Set(meanings.values());
  for (const name of required) {
    if (accepted.has(name) || misspelt.has(name) || isMisplaced(name, entry ?? parent, parent)) continue;
    faults.push(missingElement(parent, name));
  }
  return { faults, accepted: [...accepted.values()] };
}
