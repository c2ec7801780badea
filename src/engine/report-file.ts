// Writes a report to a file. A pull request can put a link at that path, so no link may lead out of the workspace.
import { existsSync, lstatSync, mkdirSync, readFileSync, readlinkSync, realpathSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { codeOf, GateError, messageOf } from "../shared/errors.js";
import { quotePath, say } from "../shared/message.js";
import { isInside } from "../io/paths.js";

const MAX_LINKS = 40;

/** The file that writing to `path` would change. Unlike `realpath`, it follows a link to what does not exist yet. */
function destinationOf(path: string, links = 0): string {
  if (existsSync(path) || dirname(path) === path) return realpathSync.native(path);
  if (links > MAX_LINKS) throw new Error("its links form a loop");
  const folder = destinationOf(dirname(path), links);
  const file = join(folder, basename(path));
  return lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()
    ? destinationOf(resolve(folder, readlinkSync(file)), links + 1)
    : file;
}

/** Whether `path`, or one of the folders above it, is inside `folder` once links are resolved. */
const passesThrough = (folder: string, path: string): boolean =>
  isInside(folder, destinationOf(path)) || (dirname(path) !== path && passesThrough(folder, dirname(path)));

export function writeReportFile(workspace: string, path: string, content: string): void {
  try {
    const root = destinationOf(resolve(workspace));
    const named = resolve(workspace, path);
    const destination = destinationOf(named);
    const staysInside = isInside(root, destination);
    if (!staysInside && passesThrough(root, named))
      throw new Error("a symbolic link on its path leads out of the workspace. Remove the link, or name another file");
    const file = staysInside ? destination : named;
    if (existsSync(file) && /^[^]{0,500}<(?:\w+:)?(?:urlset|sitemapindex)\s/.test(readFileSync(file, "latin1")))
      throw new Error("it is a sitemap. Name another file");
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  } catch (error) {
    throw new GateError(
      say`The "report-file" ${quotePath(path)} cannot be written: ${codeOf(error) || messageOf(error)}.`,
    );
  }
}
