// What a search of the disk cannot check, because only a server gives it: routes, and files behind a rule of Next.js.
import type { Doubt } from "../../model/doubt.js";
import type { Generator } from "../../model/generator.js";
import { isPresent, type Site } from "../../model/site.js";
import type { Repository } from "../../repository/repository.js";
import type { FileBehindRule } from "./next.js";
import type { Area } from "./search.js";
import { gaveSameSitemap, isServerOfPackage, type Started } from "./started.js";

interface NeedsServer {
  /** The generators that the started server does not answer for. */
  readonly generators: Generator[];
  /** The started server answers for every route, and there is one. */
  readonly areAllRoutesServed: boolean;
  readonly nextRuleDoubts: Doubt[];
  readonly routeDoubts: Doubt[];
}

/** What to name in `sitemaps` to keep the packages other than that in `home` checked. */
function outputsBeside(home: string, sites: readonly Site[], repository: Repository): string[] {
  const targets = sites.flatMap(({ sitemaps, deployment: { root } }) =>
    sitemaps
      .filter((file) => isPresent(file) && repository.packageOf(file.source) !== home)
      // A site's folder may hold that package too, and then only the file can be named.
      .map(({ source }) => (!root || home.startsWith(`${root}/`) ? source : root)),
  );
  return [...new Set(targets)];
}

function uncheckedRoute(route: Generator, routes: Generator[], sites: readonly Site[], repository: Repository): Doubt {
  const files = sites.flatMap(({ sitemaps }) => sitemaps).filter(isPresent);
  const leftover = files.find(({ source }) => repository.packageOf(source) === route.home)?.source;
  const otherOutputs = outputsBeside(route.home, sites, repository);
  const otherRoutes = routes.filter(({ home }) => home !== route.home);
  return { kind: "unchecked-route", route, leftover, otherOutputs, otherRoutes };
}

function behindNextRule({ home, file, rule }: FileBehindRule, sites: readonly Site[], repository: Repository): Doubt {
  const otherOutputs = outputsBeside(home, sites, repository);
  const start = repository.nextStartCommand(home);
  return { kind: "next-rule", source: file.source, isPresent: !file.failure, rule, start, otherOutputs };
}

export async function findWhatNeedsServer(
  area: Area,
  sites: readonly Site[],
  behindRules: readonly (FileBehindRule | undefined)[],
  started: Started | undefined,
): Promise<NeedsServer> {
  const repository = await area.repository();
  // The started server is checked too, and answers for the routes of its package.
  const isStarted = (home: string): boolean => started !== undefined && isServerOfPackage(started, home);
  const all = await area.findGenerators();
  const generators = all.filter(({ kind, home }) => kind !== "route" || !isStarted(home));
  const [route, ...otherRoutes] = repository.routesWithoutOutput(generators, sites);
  return {
    generators,
    areAllRoutesServed: generators.length < all.length && generators.every(({ kind }) => kind !== "route"),
    nextRuleDoubts: behindRules
      .filter((behind) => behind !== undefined)
      .filter(({ home, file }) => !isStarted(home) && !(started && gaveSameSitemap(started, file)))
      .map((behind) => behindNextRule(behind, sites, repository)),
    routeDoubts: route ? [uncheckedRoute(route, otherRoutes, sites, repository)] : [],
  };
}
