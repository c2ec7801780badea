// Finds the sitemaps that the targets stand for, and runs the rules on them.
import { urlPathOf } from "./file-names.js";
import { isUrl } from "./hosts.js";
import type { Page } from "./pages/model.js";
import { pageFaults, runFaults, siteFaults } from "./rules/apply.js";
import type { Fault } from "./rules/rule.js";
import type { Site, SiteFile } from "./site.js";
import type { Examiner } from "./sources/examine.js";
import { findLocally } from "./sources/local/find.js";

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

export async function survey(scope: Scope, examiner: Examiner): Promise<Survey> {
  const { settings } = examiner;
  const paths = scope.targets.filter((target) => !isUrl(target));
  const urls = scope.targets.filter(isUrl);
  const sites = [
    ...(paths.length ? [await findLocally({ ...scope, targets: paths }, examiner)] : []),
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

/** Adds the pages of the newest articles and of `alsoUrls`, and their faults. */
export async function withPages(found: Survey, { settings }: Examiner, alsoUrls: string[] = []): Promise<Survey> {
  if (!settings["check-articles"]) return found;
  const { readPages } = await import("./pages/read.js");
  const pages = await readPages(
    found.sites,
    settings["check-articles"],
    new Set(alsoUrls.flatMap((url) => urlPathOf(url) ?? [])),
  );
  return { ...found, pages, faults: [...found.faults, ...pageFaults(pages, settings)] };
}
