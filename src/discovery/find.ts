// From the user's targets to sites. Each target is looked at by itself, so that none changes what is found for another.
import type { SiteFile } from "../model/site.js";
import type { Found } from "../model/survey.js";
import { isUrl } from "../shared/hosts.js";
import { findLocally } from "./disk/find.js";
import { repositoryOf, requireArea, type Scope } from "./disk/search.js";
import type { Run } from "../config/run.js";
import type { OpenSite } from "../io/load.js";

/** What is there, whatever the sources say. */
export async function findAsIs(target: string, scope: Scope, run: Run): Promise<Found<OpenSite>> {
  return isUrl(target) ? (await import("./web/find.js")).findOnWeb(target, run) : findLocally(target, scope, run);
}

/** Where nothing else is a news sitemap, one with no URL that declares the namespace is. */
function emptiedSitemaps({ sites }: Found): string[] {
  if (sites.some(({ sitemaps }) => sitemaps.length)) return [];
  const isEmptied = ({ content }: SiteFile): boolean =>
    content?.root === "urlset" && content.declaresNews && !content.hasEntries;
  return sites.flatMap(({ others }) => others.filter(isEmptied).map(({ source }) => source));
}

/** The generators are looked for only when they can change the outcome: in a search, or with no article in sight. */
async function findOne(target: string, scope: Scope, run: Run): Promise<Found<OpenSite>> {
  const forget = run.budget.mark();
  let found = await findAsIs(target, scope, run);
  const area = isUrl(target) ? undefined : requireArea(target, scope);
  const isSearch = area !== undefined && area.kind !== "file";
  const hasArticles = found.sites.some(({ sitemaps }) => sitemaps.some(({ content }) => content?.hasNews));
  if (hasArticles && !isSearch) return found;

  const { quietSitemaps, withRoutes } = await import("./routes.js");
  const repository = await repositoryOf(scope);
  const generators = repository.generatorsIn(area?.folder);
  const quiet = hasArticles ? [] : [...quietSitemaps(found, generators), ...emptiedSitemaps(found)];
  if (quiet.length) {
    forget();
    found = await findAsIs(target, scope, { ...run, quiet, settings: { ...run.settings, wait: 0 } });
  }
  return { ...(isSearch ? withRoutes(found, generators, repository, run) : found), generators };
}

export async function findSites(targets: string[], scope: Scope, run: Run): Promise<Found<OpenSite>> {
  const all: Found<OpenSite>[] = [];
  for (const target of new Set(targets)) all.push(await findOne(target, scope, run));
  return {
    sites: all.flatMap(({ sites }) => sites),
    doubts: all.flatMap(({ doubts }) => doubts),
    generators: all.flatMap(({ generators = [] }) => generators),
    covers: (path) => all.some(({ covers }) => covers(path)),
  };
}
