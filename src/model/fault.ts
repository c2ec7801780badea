import type { Document, Range } from "./location.js";

export const SEVERITIES = ["error", "warning", "notice"] as const;

export type Severity = (typeof SEVERITIES)[number];

/** What a rule reported. In a report it gets a severity, a line and a column, and is a finding. */
export interface Fault {
  rule: string;
  /** With `rule`, names the cause. Empty when the fault concerns a whole file. */
  element: string;
  message: string;
  in: Document;
  at: Range | undefined;
  article: string | undefined;
  /** The source of the sitemap that it concerns: that of `in`, unless that only lists or blocks it. */
  about: string;
  /** The corrected value alone, and never a guess. */
  fix: string | undefined;
  /** How far it falls short of what was asked for. A baseline excuses no more than its own. */
  shortfall: number | undefined;
}

export const causeOf = ({ rule, element }: Fault): string => `${rule} ${element}`;

export const byOffset = (a: Fault, b: Fault): number => (a.at?.offset ?? 0) - (b.at?.offset ?? 0);
