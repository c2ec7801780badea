// The XSD pass: libxml decides what is valid, and its errors are traced back to positioned elements.
import { LIMITS } from "../../limits.js";
import type { Element, Violation } from "../model.js";
import { Copy, type Placed } from "./copy.js";
import { holdsValue } from "./declared.js";
import type { Engine } from "./engine.js";
import { explainContent } from "./explain.js";

/** Keeps libxml's memory small and its line numbers, which have 16 bits, exact. */
const BATCH_ELEMENTS = 10_000;

/** Anchored, because the rest of a message quotes the sitemap. */
const ERROR =
  /^Element '[^']*'(?:(?<attribute>, attribute)|: (?<unexpected>This element is not expected)|: (?<content>Missing child|Character content|Element content))?/;

class Validation {
  readonly violations: Violation[] = [];
  readonly queue: Placed[] = [];
  private readonly accepted = new Map<Element, Element[]>();

  translate(message: string, { element, parent, entry }: Placed): void {
    const { attribute, unexpected, content } = ERROR.exec(message)?.groups ?? {};
    if (attribute) {
      this.violations.push({ kind: "attribute", element, entry, name: Object.keys(element.attributes ?? {})[0] ?? "" });
    } else if (unexpected && parent) {
      // libxml skips the rest of the parent, so that is validated in a later batch.
      const skipped = this.explain(parent, entry).filter(({ offset }) => offset > element.offset);
      for (const sibling of skipped) this.queue.push({ element: sibling, parent, entry });
    } else if (content ?? element.children.length) {
      this.explain(element, entry);
    } else if (!element.refused) {
      element.refused = true;
      this.violations.push({ kind: "value", element, entry });
    }
  }

  private explain(parent: Element, entry: Element | undefined): Element[] {
    const known = this.accepted.get(parent);
    if (known) return known;
    const { violations, accepted } = explainContent(parent, entry);
    for (const violation of violations) this.violations.push(violation);
    this.accepted.set(parent, accepted);
    parent.refused = holdsValue(parent.name);
    return accepted;
  }
}

/** Marks refused values in the tree. Stops soon after `LIMITS.violations`. */
export function validate(root: Element, engine: Engine): Violation[] {
  const validation = new Validation();
  const { queue, violations } = validation;
  queue.push({ element: root, parent: undefined, entry: undefined });
  while (queue.length && violations.length <= LIMITS.violations) {
    const copy = new Copy((placed) => queue.push(placed));
    for (let next; copy.size < BATCH_ELEMENTS && (next = queue.pop());) copy.add(next);
    for (const { line, message } of engine.validate(copy.toBuffer())) {
      const placed = copy.at(line);
      if (!placed) throw new Error(`libxml reported an error outside the document: ${message}`);
      validation.translate(message, placed);
    }
  }
  return violations.sort((a, b) => a.element.offset - b.element.offset);
}
