// From the user's targets to sites. Each target is looked at by itself, so that none changes what is found for another.
import type { Run } from "../config/run.js";
import type { OpenSite } from "../io/load.js";
import type { Found } from "../model/survey.js";
import { isUrl } from "../shared/hosts.js";
import { findOnDisk } from "./disk/find.js";
import type { Scope } from "./disk/search.js";

export async function findSites(targets: readonly string[], scope: Scope, run: Run): Promise<Found<OpenSite>> {
  const all: Found<OpenSite>[] = [];
  for (const target of new Set(targets)) {
    const find = isUrl(target) ? (await import("./web/find.js")).findOnWeb : findOnDisk;
    all.push(await find(target, scope, run));
  }
  return {
    sites: all.flatMap(({ sites }) => sites),
    doubts: all.flatMap(({ doubts }) => doubts),
    findGenerators: async () => (await Promise.all(all.map((each) => each.findGenerators()))).flat(),
    covers: (path) => all.some(({ covers }) => covers(path)),
  };
}
