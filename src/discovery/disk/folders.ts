// What the names of folders say, and which of them is a site's root.
import { readdirSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { isRootName } from "../../shared/paths.js";
import { isInside, statOf } from "../../io/paths.js";

/** Deeper down, these are as likely a part of a site as the whole. */
const SERVED_AT_TOP = ["site", "docs", "html", "web", "static"];

/** Builds that have a server part keep the site beside it. */
const ROOT_IN_BUILD = /[\\/](?:(?:dist|build|output)[\\/](?:client|browser)|output[\\/]static)$/;

const has = (folder: string, name: string): boolean => statOf(join(folder, name)) !== undefined;

/** Next.js builds into `.next`, or into the folder that `distDir` names. */
const isNextBuild = (folder: string): boolean => basename(folder) === ".next" || has(folder, "BUILD_ID");

/** After an export, the build's own folder is not served. */
const isExported = (build: string): boolean => has(build, "export-detail.json");

/** Next.js keeps a prerendered route in a file with `.body` added to its name, and renders other pages on request. */
export function isNextOutput(root: string): boolean {
  if (!root.endsWith(sep + join("server", "app"))) return false;
  const build = join(root, "..", "..");
  return isNextBuild(build) && !isExported(build);
}

/**
 * The servers of Next.js and Nuxt render any page that was not prerendered. That of another framework may be there
 * for a contact form alone. Nuxt writes `200.html` when it builds no server.
 */
export const rendersOtherPages = (root: string): boolean =>
  isNextOutput(root) || (has(root, "_nuxt") && !has(root, "200.html"));

/** Next.js keeps copies and caches beside the folders that it serves. */
export function isNextByproduct(folder: string): boolean {
  const parent = dirname(folder);
  if (["server", "app", "pages"].includes(basename(folder))) return isExported(parent);
  return isNextBuild(basename(parent) === "server" ? dirname(parent) : parent);
}

export const servedName = (path: string): string => path.replace(/\.body$/, "");

/** The folders that are served together with a root, itself first. Next.js and SvelteKit serve several as one site. */
export function layersOf(root: string): string[] {
  const nextLayers = isNextOutput(root) ? ["../pages", "../../../public"] : [];
  const others = basename(root) === "client" ? ["../prerendered/pages", "../prerendered"] : nextLayers;
  return [root, ...others.map((layer) => join(root, layer))];
}

/** The roots that may be served together with this folder. */
function rootsServedWith(folder: string): string[] {
  const [name, parent] = [basename(folder), dirname(folder)];
  if (name === "client" || name === "prerendered") return [join(parent, "client")];
  if (name === "app" || name === "pages") return [join(parent, "app")];
  try {
    return name === "public" ? readdirSync(parent).map((build) => join(parent, build, "server", "app")) : [];
  } catch {
    return []; // The search reports a folder that cannot be read.
  }
}

/** The root of a file's site, if that site is served from several folders. */
function findLayeredRoot(file: string): string | undefined {
  const roots = [];
  for (let at = dirname(file); at !== dirname(at); at = dirname(at)) roots.push(...rootsServedWith(at));
  // `public` and `client` are common names, which need the other layers to be there.
  return roots.find((root) => (isNextOutput(root) ? statOf(root) : layersOf(root).slice(1).some(statOf)));
}

/** The folders that may be the root of a file's site, likeliest first. One alone, where the files around it tell. */
export function siteRootCandidates(file: string, boundary: string): string[] {
  const isTop = (folder: string): boolean => folder === boundary || has(folder, "package.json");
  const isNamed = (folder: string): boolean =>
    isRootName(basename(folder)) ||
    ROOT_IN_BUILD.test(folder) ||
    (SERVED_AT_TOP.includes(basename(folder)) && isTop(dirname(folder)));
  const layeredRoot = findLayeredRoot(file);
  if (layeredRoot && isInside(boundary, layeredRoot)) return [layeredRoot];
  const above = [dirname(file)];
  for (let at = dirname(file); !isTop(at) && isInside(boundary, dirname(at));) above.push((at = dirname(at)));
  // A site may have a section with a root's name, such as `public`.
  const top =
    above.find(
      (folder, index) =>
        isNamed(folder) && has(folder, "robots.txt") && (!isTop(folder) || index === above.findIndex(isNamed)),
    ) ??
    above.find(isNamed) ??
    above.at(-1) ??
    boundary;
  const folders = above.slice(0, above.indexOf(top) + 1);

  if (isNamed(top) && (has(top, "robots.txt") || has(top, "index.html"))) return [top];
  // A robots.txt in a sub-folder governs nothing, unless that folder has a home page too.
  const withRobots = folders.filter((folder) => has(folder, "robots.txt"));
  const marked = withRobots.find((folder) => has(folder, "index.html")) ?? withRobots.at(-1);
  if (marked) return [marked];
  return isNamed(top) ? folders.reverse() : folders;
}
