// Text to a tree of positioned elements, within the limits.
import { SaxesParser, type SaxesTagPlain } from "saxes";
import { fileFault, type ReadingFault } from "../model/fault.js";
import { type Element, FOREIGN } from "../model/sitemap.js";
import { GateError, messageOf } from "../shared/errors.js";
import { LIMITS } from "../shared/limits.js";
import { digits } from "../shared/text.js";
import { NameResolver, type Scope } from "./namespaces.js";
import { holdsValue } from "./schema/declared.js";
import { explainStop, strayOutput } from "./syntax.js";

export interface Tree {
  /** Absent when a fault stopped the parser. */
  root: Element | undefined;
  fileFaults: ReadingFault[];
  surplusEntries: number;
}

/** Told now and then how many elements the tree has gained. It may throw a GateError. */
export type OnElements = (count: number) => void;

/** Small enough to notice an endless value early. */
const CHUNK_LENGTH = 1 << 20;
const NO_CHILDREN: Element[] = [];

class LimitError extends Error {}

/**
 * A class, because V8 learns that the objects of a literal outlive a collection, and then makes them in the old
 * generation. The dead trees of many files would pile up there. The same goes for what points into a tree.
 */
class TreeElement implements Element {
  end = 0;
  text = "";
  textOffset = 0;
  children = NO_CHILDREN;
  refused = false;

  constructor(
    readonly name: string,
    readonly tag: string,
    readonly offset: number,
    readonly attributes: Element["attributes"],
  ) {}
}

function limitValue(length: number): void {
  if (length > LIMITS.valueLength)
    throw new LimitError(`A value is longer than ${digits(LIMITS.valueLength)} characters`);
}

const isSpace = (code: number): boolean => code <= 0x20;

/** Trims XML's whitespace only: a no-break space at the end of a URL, or between elements, is a fault. */
function trim(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && isSpace(text.charCodeAt(start))) start++;
  while (start < end && isSpace(text.charCodeAt(end - 1))) end--;
  return text.slice(start, end);
}

/** saxes builds a value by appending, at 32 bytes for each reference or CR in it, until something reads the string. */
function flattenBuffers(parser: object): void {
  const { text, entity } = parser as { text: string; entity: string };
  for (const pending of [text, entity]) Number(pending);
}

class TreeBuilder {
  private readonly parser = new SaxesParser({
    xmlns: false,
    position: false,
    forceXMLVersion: true,
    defaultXMLVersion: "1.0",
  });
  private readonly names = new NameResolver();
  private readonly fileFaults: ReadingFault[] = [];
  private readonly open: Element[] = [];
  /** Each open element, followed by the children that it has so far. */
  private readonly pending: Element[] = [];
  private readonly scopes: (Scope | undefined)[] = [];
  private root: Element | undefined;
  private lastClosed: Element | undefined;
  private wellFormedUpTo: number;
  private attributeCount = 0;
  private nodeCount = 0;
  private entryCount = 0;
  private surplusDepth = 0;

  constructor(
    private readonly text: string,
    private readonly start: number,
    private readonly onElements: OnElements | undefined,
  ) {
    this.wellFormedUpTo = start;
    const { parser } = this;
    parser.on("opentag", (tag) => this.openElement(tag));
    parser.on("closetag", () => this.closeElement());
    parser.on("text", (piece) => this.addText(piece));
    parser.on("cdata", (piece) => this.addText(piece));
    parser.on("comment", () => (this.wellFormedUpTo = this.position + 1));
    parser.on("attribute", () => {
      if (++this.attributeCount > LIMITS.attributes)
        throw new LimitError(`An element has more than ${LIMITS.attributes} attributes`);
    });
    parser.on("processinginstruction", ({ target }) => this.passInstruction(target));
    // With an eighth handler V8 keeps the parser's fields in a dictionary, which makes it three times slower.
    if (text.includes("!DOCTYPE")) parser.on("doctype", () => this.addDoctype());
  }

  private get position(): number {
    return this.start + this.parser.position;
  }

  build(): Tree {
    const { text, parser, fileFaults } = this;
    let atEnd = false;
    try {
      for (let at = this.start; at < text.length; at += CHUNK_LENGTH) {
        const before = this.nodeCount;
        parser.write(text.slice(at, at + CHUNK_LENGTH));
        this.onElements?.(this.nodeCount - before);
        flattenBuffers(parser);
        limitValue(at - this.wellFormedUpTo);
      }
      atEnd = true;
      parser.close();
      return {
        root: this.root,
        fileFaults: [...fileFaults, ...this.names.fileFaults],
        surplusEntries: Math.max(0, this.entryCount - LIMITS.entries),
      };
    } catch (error) {
      if (error instanceof GateError) throw error;
      return {
        root: undefined,
        fileFaults: [...fileFaults, ...this.explain(error, atEnd ? text.length : this.position)],
        surplusEntries: 0,
      };
    }
  }

  private explain(error: unknown, offset: number): ReadingFault[] {
    const { text, open, lastClosed } = this;
    const reason = messageOf(error);
    if (error instanceof LimitError) {
      const message = `${reason}, which is past the gate's limit. The file was not checked.`;
      return [fileFault("file-too-large", message, open.at(-1)?.offset)];
    }
    // The entities that a DOCTYPE defines are never expanded, and the DOCTYPE is reported already.
    if (reason.includes("undefined entity") && this.fileFaults.length) return [];
    const declarationEnd =
      this.wellFormedUpTo === this.start && text.startsWith("<?xml", this.start) ? text.indexOf("?>") + 2 : 0;
    const wellFormedUpTo = Math.max(this.wellFormedUpTo, declarationEnd <= offset ? declarationEnd : 0);
    return [
      explainStop(text, {
        reason,
        offset: Math.min(offset, text.length),
        wellFormedUpTo,
        open: open.at(-1),
        lastClosed,
      }),
    ];
  }

  /** saxes lets the space after a target be missing. */
  private passInstruction(target: string): void {
    const after = this.text.indexOf(`<?${target}`, this.wellFormedUpTo) + target.length + 2;
    if (/^\?[^>]/.test(this.text.slice(after, after + 2)))
      throw new Error("no space after the name of a processing instruction");
    this.wellFormedUpTo = this.position;
  }

  private addDoctype(): void {
    const message = "A sitemap needs no DOCTYPE, and parsers that guard against entity attacks refuse one. Remove it.";
    this.fileFaults.push(fileFault("xml-doctype", message, this.text.indexOf("<!DOCTYPE", this.wellFormedUpTo)));
    this.wellFormedUpTo = this.position;
  }

  private openElement({ name: written, attributes: all }: SaxesTagPlain): void {
    const { open } = this;
    const hasAttributes = this.attributeCount > 0;
    this.attributeCount = 0;
    this.wellFormedUpTo = this.position;
    if (open.length + this.surplusDepth >= LIMITS.depth)
      throw new LimitError(`Elements are nested more than ${LIMITS.depth} deep`);
    if (this.surplusDepth) {
      this.surplusDepth++;
      return;
    }
    const parent = open.at(-1);
    const offset = this.startOfTag(written);
    const outer = this.scopes.at(-1);
    const { scope, attributes } = hasAttributes
      ? this.names.readAttributes(all, outer, offset)
      : { scope: outer, attributes: undefined };
    const { name, tag } = this.names.nameOf(written, scope, parent, offset);
    if (open.length === 1 && (name === "url" || name === "sitemap") && ++this.entryCount > LIMITS.entries) {
      this.surplusDepth = 1;
      return;
    }
    this.countNode();
    const element = new TreeElement(name, tag, offset, name === FOREIGN ? undefined : attributes);
    if (!parent) this.root = element;
    else if (this.isChildless(parent)) parent.text = trim(parent.text);
    this.pending.push(element);
    open.push(element);
    this.scopes.push(scope);
  }

  private isChildless(open: Element): boolean {
    return this.pending[this.pending.length - 1] === open;
  }

  /** Most tags are a bare name, and searching backwards is slow. */
  private startOfTag(name: string): number {
    const latest = this.wellFormedUpTo - name.length - "<>".length;
    return this.text[latest] === "<" ? latest : this.text.lastIndexOf("<", latest);
  }

  private countNode(): void {
    if (++this.nodeCount > LIMITS.elements)
      throw new LimitError(`The file has more than ${digits(LIMITS.elements)} elements`);
  }

  private closeElement(): void {
    this.wellFormedUpTo = this.position;
    if (this.surplusDepth) {
      this.surplusDepth--;
      return;
    }
    const element = (this.lastClosed = this.open.pop());
    this.scopes.pop();
    if (!element) return;
    element.end = this.wellFormedUpTo;
    if (this.isChildless(element))
      element.text = !element.text.trim() && holdsValue(element.name) ? "" : trim(element.text);
    else element.children = this.pending.splice(this.pending.lastIndexOf(element) + 1);
  }

  private addText(text: string): void {
    limitValue(text.length);
    const element = this.open.at(-1);
    if (!element || this.surplusDepth) return;
    if (element.text === "") element.textOffset = this.wellFormedUpTo;
    if (!this.isChildless(element)) element.text ||= trim(text);
    else if (element.text === "") element.text = text;
    else {
      // Each piece of a long value that comments or CDATA split costs as much as an element.
      if (element.text.length > 1000) this.countNode();
      element.text += text;
    }
  }
}

const stopped = (fault: ReadingFault): Tree => ({ root: undefined, fileFaults: [fault], surplusEntries: 0 });

export function parse(text: string, onElements?: OnElements): Tree {
  const first = text.search(/[^ \t\r\n]/);
  // saxes would skip a second byte-order mark, and would take a warning printed as HTML for the root.
  if (!/^<(?:[?!]|(?:[^\s<>:]+:)?(?:urlset|sitemapindex))/i.test(text.slice(first, first + 200)))
    return stopped(strayOutput(text, 0, "before"));
  if (first === 0 || !/^<\?xml\s/.test(text.slice(first, first + 6)))
    return new TreeBuilder(text, 0, onElements).build();
  const tree = new TreeBuilder(text, first, onElements).build();
  const message =
    "Whitespace comes before the XML declaration. Google may tolerate it, but strict parsers refuse the file. Make <?xml the very first characters.";
  return { ...tree, fileFaults: [fileFault("xml-leading-whitespace", message, first), ...tree.fileFaults] };
}
