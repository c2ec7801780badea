// Starts the user's server, and turns the targets into URLs on it.
import { isUrl } from "../shared/hosts.js";
import { repositoryOf, type Scope } from "../discovery/disk/search.js";
import type { Run } from "../config/run.js";
import { startServer } from "../commands/start.js";

/** `onLog` is given a way to read the end of the server's log. */
export async function serve(
  command: string,
  scope: Scope,
  run: Run,
  onLog: (tail: () => string[]) => void,
): Promise<{ targets: string[]; server: Run["server"] }> {
  const { sitemaps } = run.settings;
  const url = sitemaps.find(isUrl);
  const server = await startServer({ command, workspace: run.workspace, url, cleanUps: run.cleanUps, onLog });
  const { origin, pathname } = new URL(server.url);
  const routes = (await repositoryOf(scope)).generatorsIn().filter(({ kind }) => kind === "route");
  const paths = routes.flatMap(({ urlPath }) => (urlPath && !urlPath.includes("[") ? urlPath : []));
  const targets = sitemaps.map((target) => (target.startsWith("/") ? origin + target : target));
  return {
    targets: targets.some(isUrl) ? targets : [...targets, server.url],
    server: { origin, paths: paths.map((path) => pathname.replace(/\/$/, "") + path) },
  };
}
