// The XSD pass: libxml decides what is valid, and its errors are traced back to positioned elements.
import { byOffset, type ReadingFault } from "../../model/fault.js";
import type { Element, ParsedSitemap } from "../../model/sitemap.js";
import { LIMITS } from "../../shared/limits.js";
import { Copy, ElementInContext } from "./copy.js";
import { holdsValue } from "./declared.js";
import { explainContent } from "./explain.js";
import { refusedValueFault, unexpectedAttribute } from "./faults.js";
import { differencesOf } from "./differences.js";

/** libxml2 with the bundled schemas loaded. */
export interface Engine {
  name: "libxmljs2" | "libxml2-wasm";
  /** `xml` must be well-formed UTF-8 without a DOCTYPE. Only copy.ts writes it. */
  validate(xml: Buffer): { line: number; message: string }[];
}

/** Keeps libxml's memory small and its line numbers, which have 16 bits, exact. */
const BATCH_ELEMENTS = 10_000;
const BATCH_CHARACTERS = 2 ** 20;

/** Articles differ in a few ways, such as with or without an image. Each further shape costs a comparison. */
const MOST_SHAPES = 8;

/** Anchored, because the rest of a message quotes the sitemap. */
const ERROR =
  /^Element '[^']*'(?:(?<attribute>, attribute)|: (?<unexpected>This element is not expected)|: (?<content>Missing child|Character content|Element content))?/;

class Validation {
  readonly faults: ReadingFault[] = [];
  readonly refusedValues: Element[] = [];
  readonly queue: ElementInContext[] = [];
  private readonly accepted = new Map<Element, Element[]>();

  translate(message: string, item: ElementInContext): void {
    const { element, parent, entry } = item;
    const { attribute, unexpected, content } = ERROR.exec(message)?.groups ?? {};
    if (attribute) {
      this.faults.push(unexpectedAttribute(element));
    } else if (unexpected && parent) {
      // libxml skips the rest of the parent, so that is validated in a later batch.
      const skipped = this.explain(parent, entry).filter(({ offset }) => offset > element.offset);
      for (const sibling of skipped) this.queue.push(new ElementInContext(sibling, parent, entry));
    } else if (content ?? element.children.length) {
      this.explain(element, entry);
    } else if (!element.refused) {
      // A value is reported once, however many facets it breaks.
      element.refused = true;
      const fault = refusedValueFault(element);
      if (fault) this.faults.push(fault);
      else this.refusedValues.push(element);
    }
  }

  private explain(parent: Element, entry: Element | undefined): Element[] {
    const known = this.accepted.get(parent);
    if (known) return known;
    const { faults, accepted } = explainContent(parent, entry);
    for (const fault of faults) this.faults.push(fault);
    this.accepted.set(parent, accepted);
    parent.refused = holdsValue(parent.name);
    return accepted;
  }
}

/** Takes about `size` elements off the queue. `entries` are those that libxml gets whole, as their shape is new. */
function nextBatch(
  queue: ElementInContext[],
  size: number,
  shapes: readonly Element[],
): { copy: Copy; entries: Element[] } {
  const copy = new Copy(queue);
  const entries: Element[] = [];
  for (let next; copy.size < size && copy.length < BATCH_CHARACTERS && (next = queue.pop());) {
    const isEntry = next.element === next.entry;
    const parts = isEntry ? differencesOf(next.element, shapes) : undefined;
    if (isEntry && !parts) entries.push(next.element);
    for (const part of parts ?? [next]) copy.add(part);
  }
  return { copy, entries };
}

/** Marks refused values in the tree. Stops soon after `LIMITS.faults`. */
export function validate(root: Element, engine: Engine): Pick<ParsedSitemap, "schemaFaults" | "refusedValues"> {
  const validation = new Validation();
  const { queue, faults, refusedValues } = validation;
  queue.push(new ElementInContext(root, undefined, undefined));
  const shapes: Element[] = [];
  // The first batch is small, to find valid entries early. Later entries are compared with them.
  for (let size = 100; queue.length && faults.length + refusedValues.length <= LIMITS.faults; size = BATCH_ELEMENTS) {
    const { copy, entries } = nextBatch(queue, size, shapes);
    // The last entry's images and videos may still be waiting in the queue.
    const notValid = new Set([queue.at(-1)?.entry]);
    for (const { line, message } of copy.size ? engine.validate(copy.finish()) : []) {
      const item = copy.at(line);
      if (!item) throw new Error(`libxml reported an error outside the document: ${message}`);
      validation.translate(message, item);
      notValid.add(item.entry);
    }
    for (const entry of entries)
      if (shapes.length < MOST_SHAPES && !notValid.has(entry) && !differencesOf(entry, shapes)) shapes.push(entry);
  }
  refusedValues.sort((a, b) => a.offset - b.offset);
  return { schemaFaults: faults.sort(byOffset), refusedValues };
}
