// Finds and reads the configuration file.
import { lstatSync, readFileSync, realpathSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { GateError } from "../shared/errors.js";
import { splitGlob } from "../shared/globs.js";
import { quotePath, say } from "../shared/message.js";
import { fileInside, isInside, statOf } from "./paths.js";

const DEFAULT_NAMES = ["news-sitemap-gate.yml", "news-sitemap-gate.yaml"];
const MAX_BYTES = 2 ** 18;

/** Undefined if the user named no file and no default file exists. `workspace` must have its links resolved. */
export function findConfigFile(
  named: string | undefined,
  workspace: string,
): { source: string; text: string } | undefined {
  const source = named ?? DEFAULT_NAMES.find((name) => lstatSync(resolve(workspace, name), { throwIfNoEntry: false }));
  if (source === undefined) return undefined;
  const path = resolve(workspace, source);
  const fileError = (problem: string): GateError =>
    new GateError(say`The configuration ${quotePath(source)} ${problem}.`);
  const stats = statOf(path);
  if (!stats?.isFile()) throw fileError("does not exist, or is no file");
  if (isInside(workspace, path) && !fileInside(workspace, path)) throw fileError("is a link out of the workspace");
  if (stats.size > MAX_BYTES) throw fileError(`is over the limit of ${MAX_BYTES / 1024} KiB`);
  return { source, text: new TextDecoder().decode(readFileSync(path)) };
}

/** False for a URL, an absolute path, a path or glob with "..", and a path that a link leads out of the workspace. */
export function staysInWorkspace(target: string, workspace: string): boolean {
  if (isAbsolute(target) || /^[a-z][\w+.-]*:|(?:^|[\\/{,])\.\.(?:$|[\\/},])/i.test(target)) return false;
  const path = [target, splitGlob(target).base].map((each) => resolve(workspace, each)).find(statOf);
  return path === undefined || isInside(workspace, realpathSync.native(path));
}
