// Finds the sitemaps that the targets stand for, and runs the rules on them.
import { runFaults, siteFaults } from "./rules/apply.js";
import type { Fault } from "./rules/rule.js";
import type { Site, SiteFile } from "./site.js";
import type { Examiner } from "./sources/examine.js";
import { findLocally } from "./sources/local.js";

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
  const sites = [await findLocally(targets, exclude, workspace, examiner)];
  const sitemaps = sites.flatMap((site) => site.sitemaps);
  const faults = [
    ...sites.flatMap((site) => [...site.indexes, ...site.sitemaps]).flatMap((file) => file.faults),
    ...sites.flatMap((site) => siteFaults(site, settings)),
    ...runFaults(sitemaps, settings),
  ];
  return { sites, sitemaps, faults };
}
