// Starts the user's server, and turns the targets into URLs on it.
import { isUrl } from "../shared/hosts.js";
import { generatorsFor } from "./generators/reconcile.js";
import type { Scope } from "./local/search.js";
import type { Run } from "./run.js";
import { startServer } from "./server/start.js";

/** `onLog` is given a way to read the end of the server's log. */
export async function serve(
  command: string,
  scope: Scope,
  run: Run,
  onLog: (tail: () => string[]) => void,
): Promise<string[]> {
  const { sitemaps } = run.settings;
  const url = sitemaps.find(isUrl);
  const server = await startServer({ command, workspace: run.workspace, url, cleanUps: run.cleanUps, onLog });
  const { origin, pathname } = new URL(server.url);
  const routes = generatorsFor(undefined, scope, run).filter(({ kind }) => kind === "route");
  const paths = routes.flatMap(({ urlPath }) => (urlPath && !urlPath.includes("[") ? urlPath : []));
  run.server = { origin, paths: paths.map((path) => pathname.replace(/\/$/, "") + path) };
  const targets = sitemaps.map((target) => (target.startsWith("/") ? origin + target : target));
  return targets.some(isUrl) ? targets : [...targets, server.url];
}
