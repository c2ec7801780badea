// From the user's targets to sites. Each target is looked at by itself, so that none changes what is found for another.
import type { Found } from "../model/survey.js";
import { isUrl } from "../shared/hosts.js";
import { findLocally } from "./local/find.js";
import type { Scope } from "./local/search.js";
import type { Run } from "./run.js";
import type { OpenSite } from "./store.js";

export async function findSites(targets: string[], scope: Scope, run: Run): Promise<Found<OpenSite>> {
  const all: Found<OpenSite>[] = [];
  for (const target of new Set(targets)) {
    const found = isUrl(target)
      ? (await import("./web/find.js")).findOnWeb(target, run)
      : findLocally(target, scope, run);
    all.push(await found);
  }
  return {
    sites: all.flatMap(({ sites }) => sites),
    doubts: all.flatMap(({ doubts }) => doubts),
    covers: (path) => all.some(({ covers }) => covers(path)),
  };
}
