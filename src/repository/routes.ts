// Which route wrote which file.
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { fileInside, statOf } from "../io/paths.js";
import type { Generator } from "../model/generator.js";
import { isPresent, type Site, type SiteFile } from "../model/site.js";
import { isBuilt, percentDecoded } from "../shared/paths.js";
import { escapeRegExp } from "../shared/text.js";
import type { Checkout } from "./checkout.js";

const PARAMETER = /\[{1,2}[^[\]]*\]+/g;

/** The end of `path` that a route's URL matches. A whole part such as `[...lang]` or `[[lang]]` may be absent. */
function matchingEndOf(urlPath: string | undefined = "", path: string): string | undefined {
  const parts = urlPath.normalize().replace(/\/$/, "").split("/").slice(1);
  const patterns = parts.map((part) =>
    /^\[(?:\[|\.\.\.)[^\]]*\]+$/.test(part) ? "(?:/.+)?" : `/${part.split(PARAMETER).map(escapeRegExp).join("[^/]+")}`,
  );
  return urlPath ? new RegExp(`${patterns.join("")}$`).exec(path)?.[0] : undefined;
}

/** Whether the file is at the path that a generator serves, below any base path. */
export function isServedBy(
  generator: Generator,
  file: SiteFile,
  { deployment }: Site,
  bases: readonly string[] = [],
): boolean {
  const path = deployment.publicPathOf(file).replace(/\/?\?.*|\/$/s, "");
  const below = [deployment.base, ...bases.filter((base) => path.startsWith(base))].map((base) =>
    path.slice(base.length - 1),
  );
  const forms = [path, ...below].map((form) => percentDecoded(form).normalize());
  return forms.some((form) => matchingEndOf(generator.urlPath, form) === form);
}

/** Git tracks nothing but hidden files in a folder that a build fills, as with `public/` on GitLab Pages. */
const hasTrackedFiles = (folder: string, { prefix, files }: Checkout): boolean =>
  [...files].some((path) => (prefix + path).startsWith(folder) && !posix.basename(path).startsWith("."));

/** A build copies `public/` and `static/` unchanged, so a file there, or its copy, may be a leftover. */
function isStaticFileOrItsCopy(
  source: string,
  home: string,
  urlPath: string,
  checkout: Checkout,
  workspace: string,
): boolean {
  const file = join(workspace, source);
  return ["public/", "static/"].some((folder) => {
    const original = fileInside(workspace, join(workspace, home, folder, urlPath));
    if (original === file) return hasTrackedFiles(home + folder, checkout);
    if (!original || statOf(original)?.size !== statOf(file)?.size) return false;
    try {
      return readFileSync(original).equals(readFileSync(file));
    } catch {
      return true; // The search reports a file that cannot be read.
    }
  });
}

/** The one route that a file is the output of: the one whose URL best fits the end of the file's path. */
export function findRouteThatBuilt(
  file: SiteFile,
  site: Site,
  routes: readonly Generator[],
  checkout: Checkout,
  workspace: string,
): Generator | undefined {
  const { source } = file.copiedTo ?? file;
  const path = posix
    .relative(checkout.prefix, source)
    .replace(/\.body$/, "")
    .normalize();
  // Without git, only the name of its folder shows that a build wrote a file.
  const isOutput = isBuilt(checkout.withoutPackageName(path)) || (checkout.isTracked && !checkout.has(source));
  if (!isPresent(file) || !isOutput) return undefined;

  const folder = checkout.packageOf(path);
  // Its path below the output folder, whatever that is called.
  const inOutput = path.slice(folder.length).replace(/^[^/]*\/|^/, "/");
  // A monorepo may build all packages into one folder, as in `dist/apps/site`.
  const home = checkout.prefix + (folder || checkout.packageOf(inOutput.slice(1)));
  const fitting = routes.flatMap((route) => {
    const isExact = isServedBy(route, file, site);
    // Of a guessed URL, only the last name counts.
    const known = route.isUrlCertain ? route.urlPath : route.urlPath && `/${posix.basename(route.urlPath)}`;
    const end = matchingEndOf(known, inOutput) ?? (isExact ? route.urlPath : undefined);
    if (!end || !route.home.startsWith(home)) return [];
    const fixedText = (route.urlPath ?? "").replace(PARAMETER, "").replaceAll("/", "");
    const isNear = route.home === home || inOutput.includes(`/${posix.basename(route.home)}/`);
    // The longest fixed text wins. Then come the file's own package, the whole URL, and the fewest parameters.
    const score =
      8 * fixedText.length + 4 * Number(isNear) + 2 * Number(isExact) - Number(route.urlPath?.includes("["));
    return { route, end, score };
  });
  const [best] = fitting.sort((a, b) => b.score - a.score);
  return best?.route.mayPrerender && !isStaticFileOrItsCopy(source, best.route.home, best.end, checkout, workspace)
    ? best.route
    : undefined;
}
