// Finds and reads the file of options.
import { lstatSync, readFileSync, realpathSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { GateError } from "../shared/errors.js";
import { splitGlob } from "../shared/globs.js";
import { quotePath } from "../shared/text.js";
import { fileInside, isInside, statOf } from "./paths.js";

const USUAL_NAMES = ["news-sitemap-gate.yml", "news-sitemap-gate.yaml"];
const MOST_BYTES = 2 ** 18;

/** Undefined when none is named and the usual one is not there. `workspace` is a real path. */
export function findConfigFile(
  named: string | undefined,
  workspace: string,
): { source: string; text: string } | undefined {
  const source = named ?? USUAL_NAMES.find((name) => lstatSync(resolve(workspace, name), { throwIfNoEntry: false }));
  if (source === undefined) return undefined;
  const path = resolve(workspace, source);
  const refusal = (problem: string): GateError => new GateError(`The configuration ${quotePath(source)} ${problem}.`);
  const stats = statOf(path);
  if (!stats?.isFile()) throw refusal("does not exist, or is no file");
  if (isInside(workspace, path) && !fileInside(workspace, path)) throw refusal("is a link out of the workspace");
  if (stats.size > MOST_BYTES) throw refusal(`is over the limit of ${MOST_BYTES / 1024} KiB`);
  return { source, text: new TextDecoder().decode(readFileSync(path)) };
}

export function staysInWorkspace(target: string, workspace: string): boolean {
  if (isAbsolute(target) || /^[a-z][\w+.-]*:|(?:^|[\\/{,])\.\.(?:$|[\\/},])/i.test(target)) return false;
  const path = [target, splitGlob(target).base].map((each) => resolve(workspace, each)).find(statOf);
  return path === undefined || isInside(workspace, realpathSync.native(path));
}
