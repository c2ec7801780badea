// What a reader of the verdict should know about how a site was read.
import type { Settings } from "../config/options.js";
import { isPreview, lacksHomePage } from "../model/deployment.js";
import type { Site } from "../model/site.js";
import type { Survey } from "../model/survey.js";
import { isRepairable } from "../rules/index.js";
import { staysOnSite, isUrl } from "../shared/hosts.js";
import { LIMITS } from "../shared/limits.js";
import { hasRootName, isBuilt, mayBeArchive } from "../shared/paths.js";
import { list, type Message, quote, quotePath, say } from "../shared/message.js";
import { digits, plural } from "../shared/text.js";

function previewNote({ deployment, sitemaps }: Site): Message[] {
  const { root, publicOrigin } = deployment;
  if (
    !isPreview(deployment) ||
    !publicOrigin ||
    deployment.isOwnAddress?.(publicOrigin) ||
    (staysOnSite(root, publicOrigin) && deployment.base === "/")
  )
    return [];
  const fromOtherHost = sitemaps.find(({ servedFrom }) => servedFrom && !staysOnSite(root, servedFrom.origin));
  const reading = fromOtherHost
    ? say`But ${quotePath(fromOtherHost.source)} came from ${quotePath(fromOtherHost.servedFrom?.origin ?? "")}, as "allow-hosts" permits.`
    : `Links to other hosts were read from the ${deployment.kind}.`;
  const checked =
    deployment.kind === "server"
      ? "The started server was checked in place"
      : say`${quotePath(root)} was checked as a preview`;
  return [say`${checked} of ${quotePath(publicOrigin)}. ${reading}`];
}

function unexaminedNote({ unexamined }: Site): Message[] {
  const note = say`${plural(unexamined, "listed sitemap")} ${unexamined === 1 ? "was" : "were"} not examined. The gate reads at most ${digits(LIMITS.fetches)}, of which ${LIMITS.otherFetches} without "news" in the path. Of those it skips any that the index dates as old, or that start with no sign of news.`;
  return unexamined ? [note] : [];
}

export const notesOn = (site: Site): Message[] => [...previewNote(site), ...unexaminedNote(site)];

/** A file that a search found outside any site's folder, and that nothing lists, may not be published at all. */
export function unpublishedFileNotes(sites: Site[], blocking: Set<string>): Message[] {
  const stray = sites
    .filter(({ deployment }) => !hasRootName(deployment.root) && lacksHomePage(deployment))
    .flatMap(({ sitemaps }) => sitemaps)
    .find(({ source, foundBy, copiedTo }) => blocking.has(source) && foundBy === "search" && !copiedTo);
  return stray
    ? [say`${quotePath(stray.source)} is outside any build output. If it is not published, add it to "exclude".`]
    : [];
}

export function repairNotes({ repairs, faults }: Survey): Message[] {
  if (repairs) {
    const done = repairs.map(
      ({ source, corrected, pruned }) =>
        say`Repaired ${quotePath(source)}: ${plural(corrected, "value")} corrected, ${plural(pruned, "stale article")} pruned.`,
    );
    return done.length
      ? done
      : [
          "Nothing was repaired. Only local files in UTF-8 that can be parsed are, none behind a link out of the workspace, and a dated file or a backup only if you name it.",
        ];
  }
  const fixable = faults.filter(
    (fault) => isRepairable(fault) && !isUrl(fault.in.source) && !mayBeArchive(fault.in.source),
  );
  const [first] = fixable;
  if (!first || fixable.every(({ writtenAt, selectedBy }) => writtenAt ?? selectedBy)) return [];
  // The next build would undo a repair of its output.
  if (isBuilt(first.in.source))
    return [say`${quotePath(first.in.source)} is generated, so mend the generator and not the file.`];
  return [say`${quote("npx news-sitemap-gate --fix")} would repair ${plural(fixable.length, "fault")} in place.`];
}

export function optionNotes({ configFile, "report-file": files }: Settings): Message[] {
  const loosened = configFile?.loosened.map(quotePath) ?? [];
  return [
    ...(configFile
      ? [
          say`Options were read from ${quotePath(configFile.source)}.${loosened.length ? say` It loosens the check with ${list(loosened)}.` : ""}`,
        ]
      : []),
    ...files
      .filter((file) => /\.(?!json$|sarif$|xml$)\w+$/i.test(file))
      .map((file) => say`${quotePath(file)} holds JSON. Only the endings ".sarif" and ".xml" give other formats.`),
  ];
}
