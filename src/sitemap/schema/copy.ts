// Writes what libxml gets to see: never the user's bytes, but a small document made from the parsed tree.
// It has the right namespaces, trimmed values, no foreign elements, and one start tag a line, so a line names an element.
import { type Element, familyOf } from "../model.js";
import { NAMESPACES } from "../namespaces.js";
import { declarationOf, isDeclared, isIgnored, repeats } from "./declared.js";

/** An element in its context. */
export interface Placed {
  element: Element;
  parent: Element | undefined;
  entry: Element | undefined;
}

const { core, news, image, video } = NAMESPACES;
const START = `<batch xmlns="${core}" xmlns:news="${news}" xmlns:image="${image}" xmlns:video="${video}">`;
/** No valid parent has this many, so libxml objects before the cut. */
const MOST_CHILDREN = 16;
/** Longer than any length that a schema asks about. */
const MOST_CHARACTERS = 4096;

const needsEscape = /[&<>\t\n\r]/;
const escape = (text: string): string =>
  needsEscape.test(text)
    ? text.replace(/[\t\n\r]/g, " ").replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)
    : text;

export class Copy {
  private xml = START;
  private readonly lines: Placed[] = [];

  /** `detach` receives the children that are to be validated on their own. */
  constructor(private readonly detach: (placed: Placed) => void) {}

  get size(): number {
    return this.lines.length;
  }

  at(line: number): Placed | undefined {
    return this.lines[line - 2];
  }

  toBuffer(): Buffer {
    return Buffer.from(`${this.xml}</batch>`);
  }

  add(placed: Placed): void {
    const { element, entry } = placed;
    const { name, children, text, attributes } = element;
    this.lines.push(placed);
    // The line break is inside the tag, where it makes no text node. One attribute is enough to draw the objection.
    this.xml += `<${name}${attributes && familyOf(name) !== "video" ? ' attribute=""' : ""}\n>`;
    if (text) this.xml += escape(text.slice(0, MOST_CHARACTERS));
    if (children.length) {
      const declared = declarationOf(name).children;
      let written = 0;
      for (const child of children) {
        const isExpected = declared.includes(child.name);
        if (isExpected && repeats(child.name)) this.detach({ element: child, parent: element, entry: entry ?? child });
        else if (
          isExpected ? written++ < MOST_CHILDREN : (!declared.length || !isIgnored(child)) && written++ < MOST_CHILDREN
        ) {
          this.addChild({ element: child, parent: element, entry }, isExpected);
        }
      }
    }
    this.xml += `</${name}>`;
  }

  private addChild(placed: Placed, isExpected: boolean): void {
    const { name } = placed.element;
    if (isExpected) return this.add(placed);
    this.lines.push(placed);
    this.xml += `<${isDeclared(name) ? name : "undeclared"}\n/>`;
  }
}
