import type { Document, Range } from "./location.js";
import type { Severity, WrittenAt } from "./report.js";

export const SEVERITIES = ["error", "warning", "notice"] as const satisfies Severity[];

/** What a rule reported. In a report it gets a severity, a line and a column, and is a finding. */
export interface Fault {
  rule: string;
  /** With `rule`, names the cause. Empty when the fault concerns a whole file. */
  element: string;
  message: string;
  in: Document;
  /** With the name of the element there, which is the parent's if `element` is missing. */
  at: (Range & { name?: string | undefined }) | undefined;
  article: string | undefined;
  /** The source of the sitemap that it concerns: that of `in`, unless that only lists or blocks it. */
  about: string;
  /** The same value in the right form. It is all that `--fix` may write. */
  repair: string | undefined;
  /** What a person would probably write. It is only shown. */
  suggestion: string | undefined;
  /** It is in text that some program printed among the XML, such as a server's warning. */
  isStray: boolean | undefined;
  /** How far it falls short of what was asked for. A baseline excuses no more than its own. */
  shortfall: number | undefined;
  /** Widens the place where it stands in for other rules, from `at` to every such element of these files. */
  covers?: { in: Document[]; element: string } | undefined;
  /** The path of its file in the checkout, if git tracks that. */
  readonly path?: string;
  readonly writtenAt?: WrittenAt;
}

export const causeOf = ({ rule, element }: Fault): string => `${rule} ${element}`;

export const byOffset = (a: Fault, b: Fault): number => (a.at?.offset ?? 0) - (b.at?.offset ?? 0);
