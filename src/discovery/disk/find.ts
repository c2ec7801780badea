// Finds the news sitemaps that one file, folder or glob stands for.
import { basename, dirname, join, resolve } from "node:path";
import type { Doubt } from "../../model/doubt.js";
import type { SiteFile } from "../../model/site.js";
import type { Found } from "../../model/survey.js";
import { isAllowedHost, isDevelopmentOrigin, isSameSiteAsAny, originOf } from "../../shared/hosts.js";
import { projectOf, urlPathOf } from "../../shared/paths.js";
import type { Run } from "../../config/run.js";
import { linksToNews, select, sharedFileDoubts } from "../select.js";
import type { OpenSite } from "../../io/load.js";
import { mergeCopies } from "./copies.js";
import { crawlOutputs, type Output } from "./outputs.js";
import { type Area, requireArea, type Scope, search } from "./search.js";
import { readSeeds } from "./seeds.js";
import { isInside } from "../../io/paths.js";

const newsOf = ({ crawl }: Output): SiteFile[] => crawl.files.filter(({ kind }) => kind === "news");

const articleOriginsOf = (output: Output): string[] => [
  ...new Set(newsOf(output).flatMap(({ content }) => content?.articleUrls.flatMap((url) => originOf(url) ?? []) ?? [])),
];

/** Whether another output has the sitemap: the build of this source folder, or another host's edition. */
function isInOtherOutput(url: string, output: Output, outputs: Output[]): boolean {
  const { root, isOutput } = output.crawl.deployment;
  const origin = originOf(url);
  const mayBeOn = (each: Output): boolean => {
    const origins = articleOriginsOf(each).filter((other) => !isDevelopmentOrigin(other));
    return !origin || !origins.length || isSameSiteAsAny(origin, origins);
  };
  return outputs.some((other) => {
    const { publicPathOf, root: otherRoot } = other.crawl.deployment;
    const isItsBuild = !isOutput && `${root}/`.startsWith(projectOf(`${otherRoot}/`));
    return (
      other !== output &&
      mayBeOn(other) &&
      (isItsBuild || !mayBeOn(output)) &&
      newsOf(other).some((file) => publicPathOf(file) === urlPathOf(url))
    );
  });
}

function siteOf(output: Output, outputs: Output[], { settings }: Run): { site: OpenSite; doubts: Doubt[] } {
  const { crawl, robots } = output;
  const own = [...settings.site, ...articleOriginsOf(output)].filter((origin) => !isDevelopmentOrigin(origin));
  // A development host has a rule of its own.
  const isForeign = (url = ""): boolean => {
    const origin = originOf(url);
    return origin !== undefined && own.length > 0 && !isSameSiteAsAny(origin, own) && !isDevelopmentOrigin(origin);
  };
  const isAllowed = (url = ""): boolean => isAllowedHost(originOf(url) ?? "", settings["allow-hosts"]);
  const listsOwnNews = crawl.links.some(({ url, target }) => target.kind === "news" && !isForeign(url));
  const absent = crawl.files.filter(({ failure, isListedAsNews }) => failure?.kind === "absent" && isListedAsNews);
  const built = new Set(absent.filter(({ listedAs = "" }) => isInOtherOutput(listedAs, output, outputs)));
  const remote = new Set(absent.filter(({ listedAs }) => isForeign(listedAs) && (listsOwnNews || isAllowed(listedAs))));

  const site = select(crawl, (file) => built.has(file) || remote.has(file));
  const governed = crawl.files.filter(({ kind }) => kind === "news" || kind === "index");
  if (robots) site.robots.push({ ...robots, governed });

  const links = linksToNews(site).filter(
    ({ url, target, list }) => !target.failure && list !== target.source && !isInOtherOutput(url, output, outputs),
  );
  const ownLinks = links.filter(({ url }) => !isForeign(url));
  const vouched = new Set(ownLinks.map(({ target }) => target));
  const sisters = links.filter(({ url, target }) => isForeign(url) && vouched.has(target)).map(({ url }) => url);
  for (const source of [...[...remote].map(({ listedAs = "" }) => listedAs), ...sisters])
    site.skipped.push({ source, reason: "on another host, and a local check makes no request" });
  const doubts: Doubt[] = [
    ...sharedFileDoubts(ownLinks, crawl.deployment.publicOrigin, () => false),
    ...links
      .filter(({ url, target }) => !vouched.has(target) && !isAllowed(url))
      .map(({ url, target }) => ({ kind: "other-host" as const, url, source: target.source })),
    ...crawl.files.flatMap(({ kind, roles, source, listedAs: url = "" }) =>
      kind === "template" && roles.has("listed") && !isInOtherOutput(url, output, outputs)
        ? { kind: "unrendered" as const, url, source }
        : [],
    ),
  ];
  return { site, doubts };
}

/** The path may be one below the folder searched, or below any folder above that. */
function covers({ workspace, folder, kind, isExcluded, includes }: Area, path: string): boolean {
  const files = [join(folder, path)];
  for (let at = folder; at !== workspace && isInside(workspace, at);) files.push(join((at = dirname(at)), path));
  return !files.some(isExcluded) && (kind !== "glob" || files.some(includes));
}

export async function findLocally(target: string, scope: Scope, run: Run): Promise<Found<OpenSite>> {
  const area = requireArea(target, scope);
  const named = join(area.folder, basename(resolve(area.workspace, target)));
  const listing = area.kind === "file" ? { files: [named], robots: [], doubts: [] } : search(area);
  const seeds = await readSeeds(listing.files, area, run);
  const outputs = await crawlOutputs(seeds, listing.robots, area, run);
  const judged = outputs.map((output) => siteOf(output, outputs, run));
  const sites = judged.map(({ site }) => site);
  mergeCopies(sites);

  const doubts = [...listing.doubts];
  const isListedOnly = ({ indexes, sitemaps }: OpenSite): boolean =>
    !indexes.length && sitemaps.every(({ failure }) => failure?.kind === "absent");
  if (sites.every(isListedOnly)) {
    const files = outputs.flatMap(({ crawl }) => crawl.files);
    doubts.push({
      kind: "nothing-found",
      target,
      templates: files.filter(({ kind }) => kind === "template").map(({ source }) => source),
      promised: files.find(({ isListedAsNews }) => isListedAsNews)?.listedAs,
    });
    for (const site of sites) Object.assign(site, { sitemaps: [], robots: [] });
  } else doubts.push(...judged.flatMap((each) => each.doubts));
  // The robots.txt of a site without news is not the gate's to judge.
  for (const site of sites) if (!site.sitemaps.length) site.robots = [];
  return { sites, doubts, covers: (path) => covers(area, path) };
}
