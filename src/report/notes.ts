// What a reader of the verdict should know about how a site was read.
import { isPreview } from "../model/deployment.js";
import type { Site } from "../model/site.js";
import { isTwin } from "../shared/hosts.js";
import { LIMITS } from "../shared/limits.js";
import { isRootName } from "../shared/paths.js";
import { digits, plural, quotePath } from "../shared/text.js";

function previewNote({ deployment, sitemaps }: Site): string[] {
  const { root, publicOrigin } = deployment;
  if (!isPreview(deployment) || !publicOrigin || (isTwin(root, publicOrigin) && deployment.base === "/")) return [];
  const borrowed = sitemaps.find(({ servedFrom }) => servedFrom && !isTwin(root, servedFrom.origin));
  const reading = borrowed
    ? `But ${quotePath(borrowed.source)} came from ${quotePath(borrowed.servedFrom?.origin ?? "")}, as "allow-hosts" permits.`
    : "Links to other hosts were read from the preview.";
  return [`${quotePath(root)} was checked as a preview of ${quotePath(publicOrigin)}. ${reading}`];
}

function unexaminedNote({ unexamined }: Site): string[] {
  const note = `${plural(unexamined, "listed sitemap")} ${unexamined === 1 ? "was" : "were"} not examined. The limit is ${digits(LIMITS.fetches)}, of which ${LIMITS.otherFetches} without "news" in the path, and those are read only until they show no sign of news.`;
  return unexamined ? [note] : [];
}

export const notesOn = (site: Site): string[] => [...previewNote(site), ...unexaminedNote(site)];

/** A file that a search met outside any site's folder, and that nothing lists, may be nobody's sitemap. */
export function strayNotes(sites: Site[], blocking: Set<string>): string[] {
  const stray = sites
    .filter(({ deployment }) => !deployment.root.split("/").some(isRootName))
    .flatMap(({ sitemaps }) => sitemaps)
    .find(
      ({ source, roles, listedAs, copiedTo }) =>
        blocking.has(source) && roles.has("searched") && !listedAs && !copiedTo,
    );
  return stray
    ? [`${quotePath(stray.source)} is outside any build output. If it is not published, add it to "exclude".`]
    : [];
}
