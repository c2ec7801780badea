// What the proof needs to know of an example site.
import type { Checkout, Edit } from "./checkout.js";

export interface Site {
  /** Its folder in examples/. */
  readonly example: string;
  /** Runs in the copy, before git tracks its files. It installs packages, starts a database, or makes a variant. */
  readonly setUp?: (checkout: Checkout) => void | Promise<void>;
  /** Stops what `setUp` started. It also runs after a failure, even one of `setUp`. */
  readonly cleanUp?: (checkout: Checkout) => void | Promise<void>;
  /** Added with the advised `start`: options that no advice can know, by their names in the Action. */
  readonly options?: Readonly<Record<string, string>>;
  /** How the row starts in docs/generators.md that must have the advised line. */
  readonly recipe?: string;
  /** The file that writes the news tags. */
  readonly template: string;
  readonly breakDate: Edit;
  /** Makes the query return nothing. It is in the template, unless `queryFile` is given. */
  readonly breakQuery: Edit;
  /** Makes the query return old articles too. It is in the same file as `breakQuery`. */
  readonly breakFilter: Edit;
  readonly queryFile?: string;
  /** Writes the headline as it is. Where a framework escapes by itself, this turns that off. */
  readonly breakEscaping: Edit;
  /** For a variant whose rehearsal would show nothing new. */
  readonly skipsRehearsal?: boolean;
  /** Takes the place of the usual proof. */
  readonly prove?: (site: Site, checkout: Checkout) => string;
}

export function installPackages(checkout: Checkout): void {
  checkout.run("npm ci --ignore-scripts --no-audit --no-fund --prefer-offline");
}

/** What the sites that are written in JavaScript have in common. */
export const NPM_SITE = {
  setUp: installPackages,
  breakDate: ["toISOString", "toUTCString"],
  breakQuery: ["< TWO_DAYS", "< 0"],
  breakFilter: ["< TWO_DAYS", "< Infinity"],
  breakEscaping: ["${escapeXml(", "${("],
} satisfies Partial<Site>;
