// Starts the user's server, and turns the targets into URLs on it.
import { resolve } from "node:path";
import { startServer } from "../commands/start.js";
import type { Run } from "../config/run.js";
import { baselineError, findBaseline } from "../discovery/baseline.js";
import { areaOf, repositoryOf, type Scope } from "../discovery/disk/search.js";
import type { OpenSite } from "../io/load.js";
import type { Found } from "../model/survey.js";
import { basePathIn } from "../repository/next-manifests.js";
import { GateError } from "../shared/errors.js";
import { isUrl } from "../shared/hosts.js";
import { say } from "../shared/message.js";

export async function serve(
  command: string,
  scope: Scope,
  run: Run,
): Promise<Pick<Run, "server"> & { targets: string[] }> {
  const { sitemaps } = run.settings;
  const { url, isOnGivenPort } = await startServer({
    ...run,
    command,
    workspace: scope.workspace,
    url: sitemaps.find(isUrl),
  });
  const { origin, pathname } = new URL(url);
  const repository = await repositoryOf(scope);
  const routes = repository.generatorsIn().filter(({ kind }) => kind === "route");
  const inManifests = routes
    .flatMap(({ home }) => basePathIn(resolve(scope.workspace, home)) ?? [])
    .map((path) => `${path}/`);
  const bases = [...new Set([pathname, ...inManifests])].filter((base) => base !== "/");
  const targets = sitemaps.map((target) => (target.startsWith("/") ? origin + target : target));
  const isWholeSite = !targets.some(isUrl);
  return {
    targets: isWholeSite ? [...targets, `${origin}/`] : targets,
    server: { origin, isOnGivenPort, bases, routes, isWholeSite },
  };
}

/** A baseline folder with a generator is served by the same command. Two servers cannot share the port of a named URL. */
export async function findBaselineFolder(scope: Scope, run: Run): Promise<Found<OpenSite>> {
  const { start, sitemaps, baseline = "" } = run.settings;
  if (!start || sitemaps.some(isUrl) || !(await repositoryOf(scope)).generatorsIn().length)
    return findBaseline(["."], scope, run);
  let log = (): string[] => [];
  const withOwnLog: Run = { ...run, onLog: (tail) => (log = tail) };
  try {
    const { targets, server } = await serve(start, scope, withOwnLog).catch((error: unknown) => {
      if (!(error instanceof GateError)) throw error;
      throw baselineError(
        baseline,
        say`cannot be read. ${error.reason} It runs in that folder too, beside the first server: install and build there, and have it listen on $PORT.`,
      );
    });
    const present = targets.filter((target) => isUrl(target) || areaOf(target, scope));
    return await findBaseline(present, scope, { ...run, server });
  } catch (error) {
    // Only when the baseline is why there is no verdict does its log take the place of the first server's.
    run.onLog(log);
    throw error;
  }
}
