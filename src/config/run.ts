import type { Settings } from "./options.js";
import type { StartedServer } from "../model/deployment.js";
import { GateError } from "../shared/errors.js";
import { LIMITS } from "../shared/limits.js";
import { digits } from "../shared/text.js";

const mebibytes = (bytes: number): string => `${bytes / 2 ** 20} MiB`;

/** What a run holds in memory, over all its targets and its baseline. */
const TOTALS = {
  runBytes: `${mebibytes(LIMITS.runBytes)} of news sitemaps and indexes in one run, where the largest counts a quarter more`,
  downloadBytes: `${mebibytes(LIMITS.downloadBytes)} of downloads under way`,
  // The trees of judged files are garbage, but V8 may let several large ones pile up.
  runElements: `${digits(LIMITS.runElements)} elements in one run`,
  runFaults: `${digits(LIMITS.runFaults)} faults in one run`,
  listedSitemaps: `${digits(LIMITS.listedSitemaps)} listed sitemaps`,
};

type Amounts = Record<keyof typeof TOTALS, number>;

const nothing = (): Amounts => ({ runBytes: 0, downloadBytes: 0, runElements: 0, runFaults: 0, listedSitemaps: 0 });

export class Budget {
  private readonly own = nothing();

  constructor(private readonly spent = { ...nothing(), largestFile: 0 }) {}

  get keptBytes(): number {
    return this.spent.runBytes;
  }

  /** For work that runs beside this one's. It shares the limits, and `mark` keeps the two apart. */
  fork(): Budget {
    return new Budget(this.spent);
  }

  spend(total: keyof Amounts, amount: number): void {
    this.own[total] += amount;
    this.spent[total] += amount;
    if (amount > 0 && this.spent[total] > LIMITS[total])
      throw new GateError(`This is past the gate's limit of ${TOTALS[total]}. Name fewer sitemaps, in several runs.`);
  }

  /** All files stay in memory as text, and one at a time as a tree too. */
  keep(bytes: number): void {
    const growth = Math.max(0, bytes - this.spent.largestFile);
    this.spent.largestFile += growth;
    this.spent.runBytes += growth / 4;
    this.spend("runBytes", bytes);
  }

  /** For work whose results are all dropped, and done again. Returns how to get back to now. */
  mark(): () => void {
    const before = { ...this.own };
    return () => {
      for (const total of ["runBytes", "runElements", "runFaults", "listedSitemaps"] as const)
        this.spend(total, before[total] - this.own[total]);
    };
  }
}

/** What all parts of one run share. */
export interface Run {
  readonly settings: Settings;
  readonly workspace: string;
  readonly budget: Budget;
  readonly onRequest: (url: string) => void;
  /** The paths that the pull request changes, where there is one. */
  readonly changedFiles?: (() => Promise<string[]>) | undefined;
  /** Variables for the user's commands. One that is undefined is taken away. */
  readonly env?: Readonly<NodeJS.ProcessEnv>;
  readonly server?: StartedServer | undefined;
  /** The sources that `--fix` has written. They stay news sitemaps, though no article may be left in them. */
  readonly repaired?: readonly string[];
  /** A later step will read the home page and the feeds of a site. */
  readonly needsHomePage?: boolean;
  /** To call when the run is over. */
  readonly cleanUps: (() => Promise<void> | void)[];
  /** Each of the user's commands calls it once, with a function that returns the last lines of its log. */
  readonly onLog: (tail: () => string[]) => void;
}
