// Tells a build from its sources, so that what both have counts once.
import { posix } from "node:path";
import { type Deployment, lacksHomePage } from "../../model/deployment.js";
import { addToFiles, checkedFilesOf, type Site, type SiteFile } from "../../model/site.js";
import { groupBy } from "../../shared/collections.js";
import { folderOf, hasRootName, isBuilt, projectOf } from "../../shared/paths.js";

const STAGES = { source: 0, staticFolder: 1, site: 2, publicSite: 3, output: 4, hiddenOutput: 5, adapterInput: 6 };

interface Version {
  readonly file: SiteFile;
  readonly deployment: Deployment;
  readonly stage: number;
}

const inPackage = (path: string, { home = "" }: Deployment): string => path.slice(home.length);

const isNamedRoot = (deployment: Deployment): boolean => hasRootName(inPackage(deployment.root, deployment));

/** How far a file is from what people edit. `public` is copied from `static` by some tools, and to `dist` by others. */
function stageOf(path: string, deployment: Deployment): number {
  const source = inPackage(path, deployment);
  if (/\.svelte-kit\/output\/|\.body$/.test(source)) return STAGES.adapterInput;
  const folder = source.split("/").find(isBuilt);
  if (folder) return folder.startsWith(".") ? STAGES.hiddenOutput : STAGES.output;
  const isPublic = hasRootName(source);
  // A build may have any name, but it has a home page.
  if (lacksHomePage(deployment)) return isPublic ? STAGES.staticFolder : STAGES.source;
  return isPublic ? STAGES.publicSite : STAGES.site;
}

/** The folder that holds a build and its sources. It is blank or ends in a slash. */
const projectAround = (built: Deployment): string =>
  isNamedRoot(built) ? (built.home ?? "") + projectOf(inPackage(built.root, built)) : folderOf(built.root);

const isInProjectOf = (built: Deployment, path: string): boolean => `${path}/`.startsWith(projectAround(built));

/** A folder is only a source if it has no home page, or if the later one is a usual build folder. */
const isOnlySource = (stage: number, later: number): boolean =>
  stage < later && (stage < STAGES.site || (stage < STAGES.output && later === STAGES.output));

/** Where a project keeps the files that its build copies or renders. A deeper folder may be another app's. */
const SOURCE_FOLDER = /^(?:src\/|themes\/[^/]+\/)?[^/]*$/;

/** Whether `built` is made from `sources`, and is served in its place. */
export function isBuildOf(built: Deployment, sources: Deployment): boolean {
  if (sources.isOutput || !isInProjectOf(built, sources.root)) return false;
  const below = sources.root.slice(projectAround(built).length);
  // Two folders of any other names may be two hosts' sites.
  const isNamed = isNamedRoot(built) || ["", "static", "public", "src"].includes(below);
  return (
    isNamed && SOURCE_FOLDER.test(below) && isOnlySource(stageOf(sources.root, sources), stageOf(built.root, built))
  );
}

/** Whether `built` may hold a sitemap that `sources` only lists. `hasSameLink`: its own robots.txt lists it too. */
export function mayAddFilesTo(built: Deployment, sources: Deployment, hasSameLink: boolean): boolean {
  // An adapter for Next.js copies only the static files into its own output.
  if (sources.isOutput && !built.root.endsWith("/server/app")) return false;
  const isInProject = isInProjectOf(built, sources.root);
  return hasSameLink ? isInProject || lacksHomePage(sources) : isInProject && isNamedRoot(built);
}

/** The empty sitemaps of two packages are equal too, so the original must lie in the copy's project. */
function isOriginalOf(copy: Version, { file: { source, content }, deployment, stage }: Version): boolean {
  const project = projectAround(copy.deployment);
  const isInProject = deployment.isOutput ? projectAround(deployment) === project : source.startsWith(project);
  return stage < copy.stage && isInProject && content?.text === copy.file.content?.text;
}

/** Each copy with the file that it was made from. */
function findCopies(sites: readonly Site[]): [copy: Version, original: Version][] {
  const files = sites.flatMap((site) => checkedFilesOf([site]).map((file) => ({ file, deployment: site.deployment })));
  const alike = groupBy(
    files.filter(({ file }) => file.content?.text),
    ({ file }) => `${file.content?.text.length ?? 0} ${posix.basename(file.path)}`,
  );
  return [...alike.values()].flatMap((group) => {
    const versions = group
      .map(({ file, deployment }) => ({ file, deployment, stage: stageOf(file.source, deployment) }))
      .sort((a, b) => a.stage - b.stage);
    return versions.flatMap((copy): [Version, Version][] => {
      const original = versions.find((other) => isOriginalOf(copy, other));
      return original ? [[copy, original]] : [];
    });
  });
}

/**
 * A source file and its unchanged copy are one sitemap. The copy stays in its site, whose robots.txt and pages are
 * the ones served, but takes the source's name. Where either of two folders may be served, both keep the file.
 */
export function mergeCopies<S extends Site>(sites: readonly S[]): readonly S[] {
  const pairs = findCopies(sites);
  if (!pairs.length) return sites;
  const originals = new Map(pairs.map(([copy, original]) => [copy.file, original.file]));
  const sources = new Set(pairs.flatMap(([copy, { stage, file }]) => (isOnlySource(stage, copy.stage) ? file : [])));
  const isKept = (file: SiteFile): boolean => !sources.has(file);
  return sites.map((site) =>
    addToFiles({ ...site, sitemaps: site.sitemaps.filter(isKept), indexes: site.indexes.filter(isKept) }, (file) => {
      const { source, path } = originals.get(file) ?? file;
      return originals.has(file) ? { source, path, copiedTo: { source: file.source, path: file.path } } : undefined;
    }),
  );
}
