// A source file and its unchanged copy in the output are one sitemap, reported at the source.
import { posix } from "node:path";
import { lacksHomePage } from "../../model/deployment.js";
import { addToFiles, checkedFilesOf, type Site, type SiteFile } from "../../model/site.js";
import { groupBy } from "../../shared/collections.js";
import { folderOf, hasRootName, isBuilt, projectOf } from "../../shared/paths.js";

const STAGES = { source: 0, staticFolder: 1, site: 2, publicSite: 3, output: 4, hiddenOutput: 5, adapterInput: 6 };

interface Version {
  readonly file: SiteFile;
  readonly site: Site;
  readonly stage: number;
}

/** How far a file is from what people edit. `public` is copied from `static` by some tools, and to `dist` by others. */
function stageOf({ source }: SiteFile, { deployment }: Site): number {
  if (/\.svelte-kit\/output\/|\.body$/.test(source)) return STAGES.adapterInput;
  const folder = source.split("/").find(isBuilt);
  if (folder) return folder.startsWith(".") ? STAGES.hiddenOutput : STAGES.output;
  const isPublic = hasRootName(source);
  // A build may have any name, but it has a home page.
  if (lacksHomePage(deployment)) return isPublic ? STAGES.staticFolder : STAGES.source;
  return isPublic ? STAGES.publicSite : STAGES.site;
}

/** The empty sitemaps of two packages are equal too, so the original must lie in the copy's project. */
function isOriginalOf(copy: Version, { file: { source, content }, stage }: Version): boolean {
  const { root } = copy.site.deployment;
  const project = hasRootName(root) ? projectOf(copy.file.source) : folderOf(root);
  const isInProject = isBuilt(source) ? projectOf(source) === project : source.startsWith(project);
  return stage < copy.stage && isInProject && content?.text === copy.file.content?.text;
}

/** Each copy with the file that it was made from. */
function findCopies(sites: readonly Site[]): [copy: Version, original: Version][] {
  const files = sites.flatMap((site) => checkedFilesOf([site]).map((file) => ({ file, site })));
  const alike = groupBy(
    files.filter(({ file }) => file.content?.text),
    ({ file }) => `${file.content?.text.length ?? 0} ${posix.basename(file.path)}`,
  );
  return [...alike.values()]
    .filter((group) => group.length > 1)
    .flatMap((group) => {
      const versions = group.map(({ file, site }) => ({ file, site, stage: stageOf(file, site) }));
      return versions
        .sort((a, b) => a.stage - b.stage)
        .flatMap((copy): [Version, Version][] => {
          const original = versions.find((other) => isOriginalOf(copy, other));
          return original ? [[copy, original]] : [];
        });
    });
}

/** A file is only a source if its folder has no home page, or if a usual build folder has a copy of it. */
const isOnlySource = ([copy, { stage }]: [Version, Version]): boolean =>
  stage < STAGES.site || (stage < STAGES.output && copy.stage === STAGES.output);

/**
 * A copy stays in its site, whose robots.txt and pages are the ones served, but takes the source's name.
 * Where either of two folders may be the one served, both keep the file.
 */
export function mergeCopies<S extends Site>(sites: readonly S[]): readonly S[] {
  const pairs = findCopies(sites);
  if (!pairs.length) return sites;
  const originals = new Map(pairs.map(([copy, original]) => [copy.file, original.file]));
  const sources = new Set(pairs.filter(isOnlySource).map(([, { file }]) => file));
  const isKept = (file: SiteFile): boolean => !sources.has(file);
  return sites.map((site) =>
    addToFiles({ ...site, sitemaps: site.sitemaps.filter(isKept), indexes: site.indexes.filter(isKept) }, (file) => {
      const { source, path } = originals.get(file) ?? file;
      return originals.has(file) ? { source, path, copiedTo: { source: file.source, path: file.path } } : undefined;
    }),
  );
}
