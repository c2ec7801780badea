import type { Message } from "../shared/message.js";
import type { Document, Range } from "./location.js";
import type { SelectedBy, Severity, WrittenAt } from "./report.js";

export const SEVERITIES = ["error", "warning", "notice"] as const satisfies Severity[];

/**
 * Where a fault in a sitemap must be corrected. `content`: in an article's own file if few have it, and else in the
 * generator. `query`: in the code that selects the articles, of which no single line is known to be the cause.
 */
export type WrittenIn = "generator" | "content" | "query" | undefined;

/** The part of a fault that a rule passes to `report`. */
export interface FaultDetails {
  readonly message: Message;
  /** An element, or any other range. Without one, the fault concerns the whole file. */
  readonly at?: (Range & { name?: string | undefined }) | undefined;
  /** Faults with the same rule and element have one cause. By default it is the name of `at`. */
  readonly element?: string | undefined;
  /** The article's URL. By default that of the entry around `at`. Null if the fault only shows there first. */
  readonly article?: string | null | undefined;
  /** The URLs of the articles that a fault of a whole file is about. */
  readonly articles?: readonly string[] | undefined;
  /** The source of the sitemap that it concerns, if the fault is in an index or in robots.txt. */
  readonly about?: string;
  /** The same value in the right form. It is all that `--fix` may write. */
  readonly repair?: string | undefined;
  /** What a person would probably write. It is only shown. */
  readonly suggestion?: string | undefined;
  /** Where this fault itself shows more than its rule can say. */
  readonly writtenIn?: WrittenIn;
  /** It is in text that some program printed among the XML, such as a server's warning. */
  readonly isStray?: boolean | undefined;
  /** How far a number is from what the user asked for. A baseline excuses the fault only if its own is as far. */
  readonly shortfall?: number | undefined;
  /** The rules whose faults only follow from this one, and are dropped: at the same place, or anywhere `in` these files. */
  readonly hides?: readonly { rules: readonly string[]; in?: readonly Document[] }[] | undefined;
}

/** A fault that was found while a file was read, and so is not yet tied to the file. */
export type ReadingFault = FaultDetails & Pick<Fault, "rule">;

/** One problem. A report prints it as a `Finding`, with its severity, line and column. */
export interface Fault extends FaultDetails {
  readonly rule: string;
  readonly in: Document;
  readonly element: string;
  readonly article: string | undefined;
  readonly about: string;
  /** The path of its file in the checkout, if git tracks that. */
  readonly path?: string;
  readonly isInTestArticle?: boolean;
  /** The baseline has it too. */
  readonly isKnown?: boolean;
  readonly writtenAt?: WrittenAt;
  readonly selectedBy?: SelectedBy;
}

/** A fault in the bytes, the syntax or the namespaces of a file. It belongs to no article. */
export const fileFault = (rule: string, message: Message, offset?: number): ReadingFault => ({
  rule,
  message,
  at: offset === undefined ? undefined : { offset },
  article: null,
});

export const causeOf = ({ rule, element }: Fault): string => `${rule} ${element}`;

export const byOffset = (a: FaultDetails, b: FaultDetails): number => (a.at?.offset ?? 0) - (b.at?.offset ?? 0);
