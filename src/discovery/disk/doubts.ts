// What a search of the disk cannot check, because only a server gives it: routes, and files behind a rule of Next.js.
import type { Doubt } from "../../model/doubt.js";
import type { Generator } from "../../model/generator.js";
import { isPresent, type Site } from "../../model/site.js";
import type { Repository } from "../../repository/repository.js";
import type { FileBehindRule } from "./next.js";
import { gaveSameSitemap, isServerOfPackage, type Started } from "./started.js";

export interface NeedsServer {
  /** The generators that the started server does not answer for. */
  readonly generators: Generator[];
  /** The started server answers for every route, and there is one. */
  readonly areAllRoutesServed: boolean;
  readonly nextRuleDoubts: Doubt[];
  readonly routeDoubts: Doubt[];
}

/** The first sitemap found in the package in `home`, and what to name in `sitemaps` to keep the other packages' checked. */
function splitOutputs(
  home: string,
  sites: readonly Site[],
  repository: Repository,
): { own?: string | undefined; others: string[] } {
  const files = sites.flatMap(({ sitemaps, deployment: { root } }) =>
    sitemaps.filter(isPresent).map(({ source }) => {
      // A site's folder may hold that package too, and then only the file can be named.
      const target = !root || home.startsWith(`${root}/`) ? source : root;
      return { source, target, isOwn: repository.packageOf(source) === home };
    }),
  );
  return {
    own: files.find(({ isOwn }) => isOwn)?.source,
    others: [...new Set(files.filter(({ isOwn }) => !isOwn).map(({ target }) => target))],
  };
}

function uncheckedRoute(route: Generator, routes: Generator[], sites: readonly Site[], repository: Repository): Doubt {
  const { own, others } = splitOutputs(route.home, sites, repository);
  const otherRoutes = routes.filter(({ home }) => home !== route.home);
  return { kind: "unchecked-route", route, leftover: own, otherOutputs: others, otherRoutes };
}

function behindNextRule({ home, file, rule }: FileBehindRule, sites: readonly Site[], repository: Repository): Doubt {
  const otherOutputs = splitOutputs(home, sites, repository).others;
  return {
    kind: "next-rule",
    source: file.source,
    isPresent: !file.failure,
    rule,
    start: repository.nextStartCommand(home),
    otherOutputs,
  };
}

export function findWhatNeedsServer(
  folder: string,
  sites: readonly Site[],
  behindRules: readonly (FileBehindRule | undefined)[],
  repository: Repository,
  started: Started | undefined,
): NeedsServer {
  // The started server is checked too, and answers for the routes of its package.
  const isStarted = (home: string): boolean => started !== undefined && isServerOfPackage(started, home);
  const all = repository.generatorsIn(folder);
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
