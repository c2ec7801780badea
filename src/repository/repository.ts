// What the checkouts in a workspace say. Each fact is worked out once, when it is first asked for.
import { resolve } from "node:path";
import type { Generator } from "../model/generator.js";
import type { Site } from "../model/site.js";
import { checkoutFolderOf, prefixOf } from "./checkout.js";
import { packageOf } from "./describe.js";
import { type Sources, findSources } from "./find.js";
import { hasOutput } from "./routes.js";

export class Repository {
  private readonly checkouts = new Map<string, Sources>();

  /** What the user left out is no generator. */
  constructor(
    readonly workspace: string,
    private readonly isExcluded: (path: string) => boolean,
  ) {}

  /** The checkout that holds `folder`, with its generators. */
  sourcesAround(folder: string): Sources {
    const top = checkoutFolderOf(folder, this.workspace);
    let sources = this.checkouts.get(top);
    if (!sources) {
      const { checkout, generators } = findSources(top, this.workspace);
      const wanted = generators.filter(({ source }) => !this.isExcluded(resolve(this.workspace, source)));
      this.checkouts.set(top, (sources = { checkout, generators: wanted }));
    }
    return sources;
  }

  /** The generators in a folder, and those of the package that it is in. */
  generatorsIn(folder = this.workspace): Generator[] {
    const { checkout, generators } = this.sourcesAround(folder);
    const below = prefixOf(checkout.folder, folder);
    const home = checkout.prefix + packageOf(below, checkout);
    return generators.filter((generator) => generator.home === home || generator.path.startsWith(below));
  }

  /** The routes among `generators` that no file of these sites accounts for. */
  routesWithoutOutput(generators: readonly Generator[], sites: readonly Site[]): Generator[] {
    return generators.filter((each) => each.kind === "route" && !hasOutput(each, sites, this.workspace));
  }
}
