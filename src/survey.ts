// Finds the sitemaps that the targets stand for, and runs the rules on them.
import { isUrl } from "./hosts.js";
import { runFaults, siteFaults } from "./rules/apply.js";
import type { Fault } from "./rules/rule.js";
import type { Site, SiteFile } from "./site.js";
import type { Examiner } from "./sources/examine.js";
import { findLocally } from "./sources/local/find.js";

export interface Survey {
  sites: Site[];
  sitemaps: SiteFile[];
  faults: Fault[];
}

export interface Scope {
  targets: string[];
  exclude: string[];
  workspace: string;
}

export async function survey({ targets, exclude, workspace }: Scope, examiner: Examiner): Promise<Survey> {
  const { settings } = examiner;
  const paths = targets.filter((target) => !isUrl(target));
  const urls = targets.filter(isUrl);
  const sites = [
    ...(paths.length ? [await findLocally(paths, exclude, workspace, examiner)] : []),
    ...(urls.length ? await (await import("./sources/web/find.js")).findOnWeb(urls, examiner) : []),
  ];
  const sitemaps = sites.flatMap((site) => site.sitemaps);
  const faults = [
    ...sites.flatMap((site) => [...site.indexes, ...site.sitemaps]).flatMap((file) => file.faults),
    ...sites.flatMap((site) => siteFaults(site, settings)),
    ...runFaults(sitemaps, settings),
  ];
  return { sites, sitemaps, faults };
}
