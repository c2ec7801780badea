// The XSD pass: libxml decides what is valid, and its errors are traced back to positioned elements.
import { byOffset, type ReadingFault } from "../../model/fault.js";
import type { Element, ParsedSitemap, RefusedValue } from "../../model/sitemap.js";
import { LIMITS } from "../../shared/limits.js";
import { digits } from "../../shared/text.js";
import { Copy, MOST_CHARACTERS, Placed } from "./copy.js";
import { declarationOf, holdsValue } from "./declared.js";
import { explainContent } from "./explain.js";
import { expectationOf } from "./facets.js";
import { refusedValueFault, unexpectedAttribute } from "./faults.js";
import { partsToValidate } from "./likeness.js";

/** libxml2 with the bundled schemas loaded. */
export interface Engine {
  name: "libxmljs2" | "libxml2-wasm";
  /** `xml` must be well-formed UTF-8 without a DOCTYPE. Only copy.ts writes it. */
  validate(xml: Buffer): { line: number; message: string }[];
}

/** Keeps libxml's memory small and its line numbers, which have 16 bits, exact. */
const BATCH_ELEMENTS = 10_000;
const BATCH_CHARACTERS = 2 ** 20;

/** Anchored, because the rest of a message quotes the sitemap. */
const ERROR =
  /^Element '[^']*'(?:(?<attribute>, attribute)|: (?<unexpected>This element is not expected)|: (?<content>Missing child|Character content|Element content)|: \[facet '(?<facet>\w+)'\])?/;

class Validation {
  readonly faults: ReadingFault[] = [];
  readonly refusedValues: RefusedValue[] = [];
  readonly queue: Placed[] = [];
  private readonly accepted = new Map<Element, Element[]>();

  translate(message: string, placed: Placed): void {
    const { element, parent, entry } = placed;
    const { attribute, unexpected, content, facet } = ERROR.exec(message)?.groups ?? {};
    if (attribute) {
      this.faults.push(unexpectedAttribute(element));
    } else if (unexpected && parent) {
      // libxml skips the rest of the parent, so that is validated in a later batch.
      const skipped = this.explain(parent, entry).filter(({ offset }) => offset > element.offset);
      for (const sibling of skipped) this.queue.push(new Placed(sibling, parent, entry));
    } else if (content ?? element.children.length) {
      this.explain(element, entry);
    } else {
      const { type } = declarationOf(element.name);
      this.refuse(placed, type && expectationOf(type, facet));
    }
  }

  /** A value is reported once, however many facets it breaks. */
  refuse({ element }: Placed, expected: string | undefined): void {
    if (element.refused) return;
    const fault = refusedValueFault({ element, expected });
    if (fault) this.faults.push(fault);
    else this.refusedValues.push({ element, expected });
    element.refused = true;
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

/** Takes about `size` elements off the queue. */
function nextBatch(queue: Placed[], size: number, model: Element | undefined): { copy: Copy; entries: Element[] } {
  const copy = new Copy(queue);
  const entries: Element[] = [];
  for (let next; copy.size < size && copy.length < BATCH_CHARACTERS && (next = queue.pop());) {
    const isEntry = next.element === next.entry;
    if (isEntry) entries.push(next.element);
    for (const part of isEntry && model ? partsToValidate(next, model) : [next]) copy.add(part);
  }
  return { copy, entries };
}

/** Marks refused values in the tree. Stops soon after `LIMITS.faults`. */
export function validate(root: Element, engine: Engine): Pick<ParsedSitemap, "schemaFaults" | "refusedValues"> {
  const validation = new Validation();
  const { queue, faults, refusedValues } = validation;
  queue.push(new Placed(root, undefined, undefined));
  let model: Element | undefined;
  // The first batch is small, to come by a model early.
  for (let size = 50; queue.length && faults.length + refusedValues.length <= LIMITS.faults; size = BATCH_ELEMENTS) {
    const { copy, entries } = nextBatch(queue, size, model);
    // The last entry's images and videos may still be waiting in the queue.
    const unfit = new Set([queue.at(-1)?.entry]);
    for (const { line, message } of copy.size ? engine.validate(copy.finish()) : []) {
      const placed = copy.at(line);
      if (!placed) throw new Error(`libxml reported an error outside the document: ${message}`);
      validation.translate(message, placed);
      unfit.add(placed.entry);
    }
    for (const placed of copy.cutShort) {
      validation.refuse(placed, `at most ${digits(MOST_CHARACTERS)} characters long`);
      unfit.add(placed.entry);
    }
    model = entries.find((entry) => !unfit.has(entry)) ?? model;
  }
  refusedValues.sort((a, b) => a.element.offset - b.element.offset);
  return { schemaFaults: faults.sort(byOffset), refusedValues };
}
