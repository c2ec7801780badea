// What the names of folders say, and which of them is a site's root.
import { basename, dirname, join, sep } from "node:path";
import { isRootName } from "../../shared/paths.js";
import { isInside, statOf } from "../../io/paths.js";

/** Deeper down, these are as likely a part of a site as the whole. */
const SERVED_AT_TOP = ["site", "docs", "html", "web", "static"];

/** Builds that have a server part keep the site beside it. */
const ROOT_IN_BUILD = /[\\/](?:(?:dist|build|output)[\\/](?:client|browser)|output[\\/]static)$/;

/** Builds that serve several folders as one site. The first of each stands for it. */
const OVERLAYS = [
  [".next/server/app", ".next/server/pages", "public"],
  ["client", "prerendered/pages", "prerendered"],
].map((layers) => layers.map((layer) => sep + join(layer)));

/** Next.js keeps a prerendered route in a file with `.body` added to its name, and renders other pages on request. */
export const isNextOutput = (root: string): boolean => root.endsWith(join(".next", "server", "app"));

export const servedName = (path: string): string => path.replace(/\.body$/, "");

/** The folders that are served together with a root, itself first. */
export function layersOf(root: string): string[] {
  const layers = OVERLAYS.find(([first = ""]) => root.endsWith(first));
  return layers?.map((layer) => root.slice(0, -(layers[0]?.length ?? 0)) + layer) ?? [root];
}

function overlayRootOf(file: string): string | undefined {
  const roots = OVERLAYS.flatMap((layers) =>
    layers.flatMap((layer) =>
      file.includes(layer + sep) ? file.slice(0, file.lastIndexOf(layer + sep)) + (layers[0] ?? "") : [],
    ),
  );
  // `public` and `client` are common names, which need the other layers to be there.
  return roots.find((root) => (isNextOutput(root) ? statOf(root) : layersOf(root).slice(1).some(statOf)));
}

const has = (folder: string, name: string): boolean => statOf(join(folder, name)) !== undefined;

/** The folders that may be the root of a file's site, likeliest first. One alone, where the files around it tell. */
export function possibleRoots(file: string, boundary: string): string[] {
  const isTop = (folder: string): boolean => folder === boundary || has(folder, "package.json");
  const isNamed = (folder: string): boolean =>
    isRootName(basename(folder)) ||
    ROOT_IN_BUILD.test(folder) ||
    (SERVED_AT_TOP.includes(basename(folder)) && isTop(dirname(folder)));
  const overlaid = overlayRootOf(file);
  if (overlaid && isInside(boundary, overlaid)) return [overlaid];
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
