// Leads from a fault in the output to the line that a person must edit.
import { dirname, posix, resolve } from "node:path";
import { pathBelow } from "../io/paths.js";
import { causeOf, type Fault, type WrittenIn } from "../model/fault.js";
import type { Generator } from "../model/generator.js";
import type { SelectedBy, SourceFile, WrittenAt } from "../model/report.js";
import { checkedFilesOf, type Site, type SiteFile } from "../model/site.js";
import { groupBy, memoize } from "../shared/collections.js";
import { isUrl } from "../shared/hosts.js";
import { shorten } from "../shared/text.js";
import { type Checkout, checkoutFolderOf } from "./checkout.js";
import { chooseGenerator } from "./choose.js";
import { indexContent } from "./content.js";
import type { Sources } from "./find.js";
import { importedBy, withImports } from "./imports.js";
import { type Pointer, pointersInList, pointersInSitemap, pointerToRoute } from "./pointers.js";
import type { Repository } from "./repository.js";
import { isServedBy } from "./routes.js";

type ChangedFiles = (() => Promise<string[]>) | undefined;

function sourceFileOf(path: string, checkout: Checkout, workspace: string): SourceFile {
  const absolute = resolve(checkout.folder, path);
  return {
    source: posix.normalize(checkout.prefix + path),
    path: pathBelow(checkoutFolderOf(dirname(absolute), workspace), absolute),
  };
}

/** The one route that should have served a file which failed. It is at fault itself, and not the list that names it. */
function findFailedRoute(file: SiteFile, site: Site, generators: Generator[]): Generator | undefined {
  if (!file.failure || !file.origin) return undefined;
  const [route, second] = generators.filter((each) => each.kind === "route" && isServedBy(each, file, site));
  return second ? undefined : route;
}

async function findSelectingCode(
  generator: Generator,
  { checkout, generators }: Sources,
  workspace: string,
  changedFiles: ChangedFiles,
): Promise<SelectedBy> {
  // A route often runs the query, and leaves only the tags to the generator.
  const routes = generators.filter(({ path }) => importedBy(path, [generator], checkout).length);
  const paths = [generator, ...routes].map(({ path }) => path);
  const others = changedFiles ? withImports(paths, checkout).slice(1) : [];
  const changed = new Set(others.length ? await changedFiles?.() : []);
  return {
    generator: sourceFileOf(generator.path, checkout, workspace),
    changed: others.filter((path) => changed.has(path)).map((path) => sourceFileOf(path, checkout, workspace)),
  };
}

/** For each fault whose `path`, `writtenAt` or `selectedBy` is known, a copy that has them. */
export async function trace(
  faults: readonly Fault[],
  sites: Site[],
  findWhereWritten: (cause: [Fault, ...Fault[]]) => WrittenIn,
  repository: Repository,
  changedFiles: ChangedFiles,
): Promise<Map<Fault, Fault>> {
  const traced = new Map<Fault, Fault>();
  const contentIn = memoize(indexContent);
  const { workspace } = repository;
  const files = new Map(sites.flatMap((site) => checkedFilesOf([site]).map((file) => [file.source, { file, site }])));
  for (const [source, own] of groupBy(faults, (fault) => fault.in.source)) {
    const checked = files.get(source);
    const sitemap = checked?.file.kind === "index" ? undefined : checked;
    const folder = isUrl(source) ? workspace : dirname(resolve(workspace, source));
    const sources = repository.sourcesAround(folder);
    const { checkout, generators } = sources;
    const path = pathBelow(checkout.folder, resolve(workspace, source));
    const home = checkout.packageOf(path);
    const near = generators.filter((each) => home === "" || each.home === checkout.prefix + home);
    const generator = sitemap && chooseGenerator(sitemap.file, sitemap.site, { ...sources, generators: near });
    const isTracked = checkout.isTracked && checkout.has(source);
    // Thousands of faults may share one generator.
    const sourceFile = memoize((each: string) => sourceFileOf(each, checkout, workspace));
    const writtenAt = ({ path: file, place, kind }: Pointer): WrittenAt => ({
      ...sourceFile(file),
      line: place.line,
      excerpt: shorten(place.code.trim(), 160),
      kind,
    });

    for (const cause of groupBy(own, causeOf).values()) {
      const writtenIn = findWhereWritten(cause);
      const selectedBy =
        generator && writtenIn === "query"
          ? await findSelectingCode(generator, sources, workspace, changedFiles)
          : undefined;
      const pointers = sitemap
        ? pointersInSitemap(cause, sitemap.file, generator?.path, writtenIn, checkout, (article) =>
            contentIn(checkout)(article),
          )
        : pointersInList(cause, home, checkout);
      cause.forEach((fault, index) => {
        const failed = files.get(fault.about);
        const route = failed && findFailedRoute(failed.file, failed.site, generators);
        const pointer = route ? pointerToRoute(route.path, checkout) : pointers[index];
        const at = pointer && writtenAt(pointer);
        const added = { ...(isTracked && { path }), ...(at && { writtenAt: at }), ...(selectedBy && { selectedBy }) };
        if (Object.keys(added).length) traced.set(fault, { ...fault, ...added });
      });
    }
  }
  return traced;
}
