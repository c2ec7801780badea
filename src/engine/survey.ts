// Finds the sitemaps that the targets stand for, and runs the rules on them.
import { urlPathOf } from "../shared/paths.js";
import { isUrl } from "../shared/hosts.js";
import type { Settings } from "../config/options.js";
import type { Page } from "../model/page.js";
import { pageFaults, runFaults, siteFaults } from "./judge.js";
import type { Fault } from "../rules/support/rule.js";
import type { Run } from "../sources/run.js";
import { checkedFilesOf, type Site, type SiteFile } from "../model/site.js";
import { findLocally } from "../sources/local/find.js";

export interface Survey {
  sites: Site[];
  sitemaps: SiteFile[];
  faults: Fault[];
  /** Present when article pages were read. */
  pages?: Page[];
}

export interface Scope {
  targets: string[];
  exclude: string[];
  workspace: string;
  /** A path that a search passes over, unless the search starts at it or inside it. */
  apart?: string | undefined;
}

export async function survey(scope: Scope, run: Run): Promise<Survey> {
  const { settings } = run;
  const paths = scope.targets.filter((target) => !isUrl(target));
  const urls = scope.targets.filter(isUrl);
  const sites = [
    ...(paths.length ? [await findLocally({ ...scope, targets: paths }, run)] : []),
    ...(urls.length ? await (await import("../sources/web/find.js")).findOnWeb(urls, run) : []),
  ];
  const sitemaps = sites.flatMap((site) => site.sitemaps);
  const faults = [
    ...checkedFilesOf(sites).flatMap((file) => file.faults),
    ...sites.flatMap((site) => siteFaults(site, settings)),
    ...runFaults(sitemaps, settings),
  ];
  return { sites, sitemaps, faults };
}

/** Adds the pages of the `count` newest articles and of `alsoUrls`, and their faults. */
export async function withPages(
  found: Survey,
  count: number,
  settings: Settings,
  alsoUrls: string[] = [],
): Promise<Survey> {
  if (!count) return found;
  const { readPages } = await import("../sources/pages.js");
  const pages = await readPages(found.sites, count, new Set(alsoUrls.flatMap((url) => urlPathOf(url) ?? [])));
  return { ...found, pages, faults: [...found.faults, ...pageFaults(pages, settings)] };
}
