// Writes what libxml gets to see: never the user's bytes, but a small document made from the parsed tree.
// It has the right namespaces, trimmed values, no foreign elements, and one start tag a line, so a line names an element.
import { type Element, familyOf } from "../../model/sitemap.js";
import { NAMESPACES } from "../namespaces.js";
import { declarationOf, holdsValue, isIgnored, repeats } from "./declared.js";
import { VOCABULARY } from "./vocabulary.static.js";

/** An element in its context. A class for the same reason as `TreeElement`. */
export class ElementInContext {
  constructor(
    readonly element: Element,
    readonly parent: Element | undefined,
    readonly entry: Element | undefined,
  ) {}
}

const { core, news, image, video } = NAMESPACES;
const START = `<batch xmlns="${core}" xmlns:news="${news}" xmlns:image="${image}" xmlns:video="${video}">`;
/** No valid parent has this many, so libxml refuses it before the cut. */
const MOST_CHILDREN = 16;
/** Bounds libxml's memory. A longer value is left out, so that libxml refuses it as empty. */
const MOST_CHARACTERS = 65_536;

const needsEscape = /[&<>\t\n\r]/;
const escape = (text: string): string =>
  needsEscape.test(text) ? text.replace(/[&<>\t\n\r]/g, (sign) => `&#${sign.charCodeAt(0)};`) : text;

/** The line break is inside the start tag, where it makes no text node. One attribute is enough to make libxml refuse it. */
function tagsOf(name: string): { start: string; startWithAttribute: string; end: string } {
  const attribute = familyOf(name) === "video" ? "" : ' attribute=""';
  return {
    start: `<${name}\n>`,
    startWithAttribute: `<${name}${attribute}\n>`,
    end: `</${name}>`,
  };
}

const TAGS = new Map(Object.keys(VOCABULARY).map((name) => [name, tagsOf(name)]));
const UNDECLARED = tagsOf("undeclared");

export class Copy {
  private xml = START;
  private readonly lines: ElementInContext[] = [];

  /** `detached` receives the children that are to be validated on their own. */
  constructor(private readonly detached: ElementInContext[]) {}

  get size(): number {
    return this.lines.length;
  }

  get length(): number {
    return this.xml.length;
  }

  at(line: number): ElementInContext | undefined {
    return this.lines[line - 2];
  }

  finish(): Buffer {
    return Buffer.from(`${this.xml}</batch>`);
  }

  /** Of an element that is not expected, libxml needs only the name. */
  add(item: ElementInContext, isExpected = true): void {
    const { name, children, text, attributes } = item.element;
    const tags = TAGS.get(name) ?? UNDECLARED;
    this.lines.push(item);
    this.xml += attributes && isExpected ? tags.startWithAttribute : tags.start;
    if (text && isExpected) this.addText(item.element);
    if (children.length && isExpected) this.addChildren(item);
    this.xml += tags.end;
  }

  private addText({ name, text, children }: Element): void {
    // One character is enough for libxml to accept free text, and to refuse stray text.
    const needsOneCharacter = declarationOf(name).isFreeText || !holdsValue(name) || children.length > 0;
    if (needsOneCharacter) this.xml += escape(text.charAt(0));
    else if (text.length <= MOST_CHARACTERS) this.xml += escape(text);
  }

  private addChildren({ element: parent, entry }: ElementInContext): void {
    const declared = declarationOf(parent.name).children;
    let written = 0;
    for (const element of parent.children) {
      const isExpected = declared.includes(element.name);
      if (isExpected && repeats(element.name))
        this.detached.push(new ElementInContext(element, parent, entry ?? element));
      else if (written < MOST_CHILDREN && (isExpected || !declared.length || !isIgnored(element))) {
        written++;
        this.add(new ElementInContext(element, parent, entry), isExpected);
      }
    }
  }
}
