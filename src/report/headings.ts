// What a cause is called, and how often it occurs.
import type { Cause } from "../model/report.js";
import { type Message, quote, say } from "../shared/message.js";
import { digits, plural } from "../shared/text.js";

/** One line for a cause whose findings are not shown. */
export const summaryOf = ({ title, element, count }: Pick<Cause, "title" | "element" | "count">): Message =>
  say`${title}${element && say`, for ${quote(element)}`}${count > 1 ? `, ${digits(count)} times` : ""}`;

/** Empty for a single occurrence. */
export function describeExtent({ rule, known, count, sources }: Cause, all: Cause[]): string {
  const part = all.find((other) => other.partOf === rule && other.known === known);
  const more = part ? `, and ${digits(part.count)} more as ${part.rule}` : "";
  return count > 1 || part
    ? `${plural(count, "time")}${sources > 1 ? ` in ${plural(sources, "file")}` : ""}${more}`
    : "";
}

/** Two causes of one rule differ by their element. */
export function headingOf({ title, element, known }: Cause, all: Cause[]): Message {
  const isShared = all.some((other) => other.title === title && other.element !== element);
  return say`${title}${isShared && element ? say`: ${quote(element)}` : ""}${known ? ", as in the baseline" : ""}`;
}
