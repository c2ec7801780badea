// Holds what was found against the generators: a route that went unchecked, or an ordinary sitemap on a quiet day.
import type { Run } from "../config/run.js";
import type { OpenSite } from "../io/load.js";
import type { Generator } from "../model/generator.js";
import type { Found } from "../model/survey.js";
import type { Repository } from "../repository/repository.js";
import { fileNameOf, mentionsNews } from "../shared/paths.js";

/** The ordinary sitemaps that would have the news, if there were any today. */
export function quietSitemaps({ sites }: Found, generators: Generator[]): string[] {
  if (!generators.length || !generators.every(({ isOrdinary }) => isOrdinary)) return [];
  const named = sites.flatMap(({ sitemaps }) => sitemaps).filter(({ kind }) => kind === "news");
  if (named.length) return named.filter(({ path }) => !mentionsNews(fileNameOf(path))).map(({ source }) => source);
  const urlsets = sites.flatMap(({ others }) => others).filter(({ content }) => content?.root === "urlset");
  const file = urlsets.find(({ content }) => content?.declaresNews) ?? urlsets[0];
  return file ? [file.source] : [];
}

/** Adds what the generators say to a local search's doubts. */
export function withRoutes(
  found: Found<OpenSite>,
  generators: Generator[],
  repository: Repository,
  { server }: Run,
): Found<OpenSite> {
  const { sites } = found;
  // The started server is checked, and answers for the routes.
  if (server && generators.some(({ kind }) => kind === "route"))
    return { ...found, doubts: found.doubts.filter(({ kind }) => kind !== "nothing-found") };
  const [route] = repository.routesWithoutOutput(generators, sites);
  const doubts = found.doubts.map((doubt) => (doubt.kind === "nothing-found" ? { ...doubt, generators } : doubt));
  if (!route || doubts.some(({ kind }) => kind === "nothing-found")) return { ...found, doubts };
  // A listed file that is absent is no fault where a route may serve it.
  const present = sites.map((site) => ({
    ...site,
    sitemaps: site.sitemaps.filter(({ failure }) => failure?.kind !== "absent"),
  }));
  const leftover = present
    .flatMap(({ sitemaps }) => sitemaps)
    .find(({ source }) => source.startsWith(route.home))?.source;
  return { ...found, sites: present, doubts: [...doubts, { kind: "unchecked-route", route, leftover }] };
}
