// What the checkouts in a workspace say. Each fact is worked out once, when it is first asked for.
import { dirname, resolve } from "node:path";
import { prefixOf } from "../io/paths.js";
import type { Generator } from "../model/generator.js";
import type { Site } from "../model/site.js";
import { groupBy, memoize } from "../shared/collections.js";
import { checkoutFolderOf } from "./checkout.js";
import { commandIn, startCommand } from "./commands.js";
import { findSources, type Sources } from "./find.js";
import { findRouteThatBuilt } from "./routes.js";
import { NEXT } from "./stacks.js";

export class Repository {
  /** What the user left out is no generator. */
  constructor(
    readonly workspace: string,
    private readonly isExcluded: (path: string) => boolean,
  ) {}

  private readonly sourcesAt = memoize((top: string): Sources => {
    const sources = findSources(top, this.workspace);
    const generators = sources.generators.filter(({ source }) => !this.isExcluded(resolve(this.workspace, source)));
    return { ...sources, generators };
  });

  /** The checkout that holds `folder`, with its generators. */
  sourcesAround(folder: string): Sources {
    return this.sourcesAt(checkoutFolderOf(folder, this.workspace));
  }

  /** The generators in a folder, and those of the package that it is in. */
  generatorsIn(folder = this.workspace): Generator[] {
    const { checkout, generators } = this.sourcesAround(folder);
    const below = prefixOf(checkout.folder, folder);
    const home = checkout.prefix + checkout.packageOf(below);
    return generators.filter((generator) => generator.home === home || generator.path.startsWith(below));
  }

  /** The folder of the package that a file is in. Both are paths in the workspace. */
  packageOf(source: string): string {
    const file = resolve(this.workspace, source);
    const { checkout } = this.sourcesAround(dirname(file));
    return checkout.prefix + checkout.packageOf(prefixOf(checkout.folder, dirname(file)));
  }

  /** The command that serves the Next.js build of the package in `home`. */
  nextStartCommand(home: string): string {
    const folder = resolve(this.workspace, home);
    const { checkout } = this.sourcesAround(folder);
    const command = startCommand(NEXT, checkout.manifestsOf(prefixOf(checkout.folder, folder))) ?? "npx next start";
    return commandIn(home, command);
  }

  /** The routes among `generators` whose output is not among the files of these sites. */
  routesWithoutOutput(generators: readonly Generator[], sites: readonly Site[]): Generator[] {
    const routes = generators.filter(({ kind }) => kind === "route");
    const byCheckout = groupBy(routes, ({ source, path }) => source.slice(0, -path.length));
    return [...byCheckout].flatMap(([top, own]) => {
      const { checkout } = this.sourcesAt(resolve(this.workspace, top));
      const built = sites.flatMap((site) =>
        [...site.sitemaps, ...site.indexes].map((file) =>
          findRouteThatBuilt(file, site, own, checkout, this.workspace),
        ),
      );
      return own.filter((route) => !built.includes(route));
    });
  }
}
