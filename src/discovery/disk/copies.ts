// A source file and its unchanged copy in the output are one sitemap, reported at the source.
import { posix } from "node:path";
import { checkedFilesOf, type Site, type SiteFile } from "../../model/site.js";
import { groupBy } from "../../shared/collections.js";
import { isBuilt, isRootName, projectOf } from "../../shared/paths.js";

const STAGES = { source: 0, staticFolder: 1, output: 2, hiddenOutput: 3 };

/** How far a file is from what people edit. `public` is copied from `static` by some tools, and to `dist` by others. */
function stageOf({ source }: SiteFile): number {
  const folder = source.split("/").find(isRootName);
  if (folder === undefined) return STAGES.source;
  if (!isBuilt(source)) return STAGES.staticFolder;
  return folder.startsWith(".") ? STAGES.hiddenOutput : STAGES.output;
}

/** The copy stays in its site, whose robots.txt and pages are the ones served, but takes the source's name. */
export function mergeCopies(sites: Site[]): void {
  const texts = checkedFilesOf(sites).filter(({ content }) => content?.text);
  const alike = groupBy(texts, ({ path, content }) => `${content?.text.length ?? 0} ${posix.basename(path)}`);
  const originals = new Set<SiteFile>();
  for (const group of alike.values()) {
    const renamed = group.flatMap((copy) => {
      const [original] = group
        .filter((file) => stageOf(file) < stageOf(copy) && file.source.startsWith(projectOf(copy.source)))
        .filter(({ content }) => content?.text === copy.content?.text)
        .sort((a, b) => stageOf(a) - stageOf(b));
      return original ? { copy, original } : [];
    });
    for (const { copy, original } of renamed) {
      originals.add(original);
      Object.assign(copy, {
        copiedTo: { source: copy.source, path: copy.path },
        source: original.source,
        path: original.path,
      });
    }
  }
  for (const site of sites) {
    site.sitemaps = site.sitemaps.filter((file) => !originals.has(file));
    site.indexes = site.indexes.filter((file) => !originals.has(file));
  }
}
