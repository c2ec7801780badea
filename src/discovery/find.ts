// From the user's targets to sites. Each target is looked at by itself, so that none changes which files another has.
import type { Run } from "../config/run.js";
import type { OpenSite } from "../io/load.js";
import type { Found } from "../model/survey.js";
import { isUrl, originOf } from "../shared/hosts.js";
import { findOnDisk } from "./disk/find.js";
import type { Scope } from "./disk/search.js";

export async function findSites(targets: readonly string[], scope: Scope, run: Run): Promise<Found<OpenSite>> {
  const unique = [...new Set(targets)];
  const found = new Map<string, Found<OpenSite>>();
  const { server } = run;
  const served: OpenSite[] = [];
  // The started server goes first, because its answers settle what a folder leaves open.
  const isOnServer = (target: string): boolean => server !== undefined && originOf(target) === server.origin;
  for (const target of new Set([...unique.filter(isOnServer), ...unique])) {
    const each = isUrl(target)
      ? await (await import("./web/find.js")).findOnWeb(target, scope, run)
      : await findOnDisk(target, scope, run, server && { server, sites: served });
    if (isOnServer(target)) served.push(...each.sites);
    found.set(target, each);
  }
  const all = unique.flatMap((target) => found.get(target) ?? []);
  return {
    sites: all.flatMap(({ sites }) => sites),
    doubts: all.flatMap(({ doubts }) => doubts),
    findGenerators: async () => (await Promise.all(all.map((each) => each.findGenerators()))).flat(),
    wouldFind: (path) => all.some(({ wouldFind }) => wouldFind(path)),
  };
}
