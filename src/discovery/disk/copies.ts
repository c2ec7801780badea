// A source file and its unchanged copy in the output are one sitemap, reported at the source.
import { posix } from "node:path";
import { addToFiles, checkedFilesOf, type Site, type SiteFile } from "../../model/site.js";
import { groupBy } from "../../shared/collections.js";
import { isBuilt, isRootName, projectOf } from "../../shared/paths.js";

const STAGES = { source: 0, staticFolder: 1, output: 2, hiddenOutput: 3, adapterInput: 4 };

/** How far a file is from what people edit. `public` is copied from `static` by some tools, and to `dist` by others. */
function stageOf({ source }: SiteFile): number {
  if (/\.svelte-kit\/output\/|\.body$/.test(source)) return STAGES.adapterInput;
  const names = source.split("/");
  const folder = names.find(isBuilt);
  if (folder === undefined) return names.some(isRootName) ? STAGES.staticFolder : STAGES.source;
  return folder.startsWith(".") ? STAGES.hiddenOutput : STAGES.output;
}

/** The file that each copy was made from. */
function originalsOf(sites: readonly Site[]): Map<SiteFile, SiteFile> {
  const files = checkedFilesOf(sites).flatMap((file) => (file.content?.text ? { file, stage: stageOf(file) } : []));
  const alike = groupBy(
    files.sort((a, b) => a.stage - b.stage),
    ({ file }) => `${file.content?.text.length ?? 0} ${posix.basename(file.path)}`,
  );
  const originals = new Map<SiteFile, SiteFile>();
  for (const group of alike.values()) {
    for (const { file: copy, stage } of group) {
      const project = projectOf(copy.source);
      const original = group.find(
        (each) =>
          each.stage < stage && each.file.source.startsWith(project) && each.file.content?.text === copy.content?.text,
      );
      if (original) originals.set(copy, original.file);
    }
  }
  return originals;
}

/** The copy stays in its site, whose robots.txt and pages are the ones served, but takes the source's name. */
export function mergeCopies<S extends Site>(sites: readonly S[]): readonly S[] {
  const originals = originalsOf(sites);
  if (!originals.size) return sites;
  // What Next.js prerendered has no source. Its twin is the export, which is served in its place.
  const unserved = new Set([...originals].map(([copy, original]) => (copy.source.endsWith(".body") ? copy : original)));
  const isKept = (file: SiteFile): boolean => !unserved.has(file);
  return sites.map((site) =>
    addToFiles({ ...site, sitemaps: site.sitemaps.filter(isKept), indexes: site.indexes.filter(isKept) }, (file) => {
      const { source, path } = originals.get(file) ?? file;
      return originals.has(file) ? { source, path, copiedTo: { source: file.source, path: file.path } } : undefined;
    }),
  );
}
