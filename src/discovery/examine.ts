// Reads one file far enough to tell what it is, and keeps its text only if it is to be validated.
import type { Place } from "../model/location.js";
import type { Role, SiteFile } from "../model/site.js";
import { fileFault, type ReadingFault } from "../model/fault.js";
import { NEWS_WINDOW } from "../shared/dates.js";
import { LIMITS } from "../shared/limits.js";
import { isNamedNewsSitemap } from "../shared/paths.js";
import { digits } from "../shared/text.js";
import { locsIn, urlsChangedSince } from "../sitemap/locs.js";
import { contentOf, isWhole, maySpeakOfSitemaps } from "../sitemap/sniff.js";
import type { Body } from "../io/body.js";
import { classify, isPassedBy, mayBeNews } from "./classify.js";
import type { Run } from "../config/run.js";
import type { Load } from "../io/load.js";

const DEFECTS: Partial<Record<NonNullable<Body["cut"]>, ReadingFault>> = {
  "too-large": fileFault(
    "file-too-large",
    `The file is over the limit of ${digits(LIMITS.fileBytes)} bytes uncompressed, and was not checked. Split it.`,
  ),
  "bad-gzip": fileFault("gzip-invalid", "The gzip data is corrupt or cut short, so Google cannot unpack the file."),
};

export const fileAt = ({ source, path, origin }: Place, role: Role): SiteFile => ({
  source,
  path,
  origin,
  roles: new Set([role]),
  kind: "unexamined",
  isListedAsNews: false,
  links: [],
});

/** `isInOutput`: only a build or a server writes the files around it. */
export async function examine(
  file: SiteFile,
  load: Load,
  { budget, quiet, settings }: Pick<Run, "budget" | "quiet" | "settings">,
  isInOutput: boolean,
): Promise<void> {
  if (quiet?.includes(file.source)) file.roles.add("quiet");
  let received = 0;
  const answer = await load(file, {
    maxBytes: LIMITS.fileBytes,
    // On disk, news elements count under any root, so a file is read to its end.
    wantsMore: (head) => (file.origin === undefined && !isPassedBy(file)) || mayBeNews(file, head),
    isWhole,
    onBytes(count) {
      received += count;
      budget.spend("downloadBytes", count);
    },
  });
  budget.spend("downloadBytes", -received);
  if (answer.failure) {
    file.kind = "failed";
    file.failure = answer.failure;
    return;
  }
  const { bytes, cut } = answer.body;
  const content = contentOf(maySpeakOfSitemaps(bytes) ? bytes : bytes.subarray(0, 65_536), cut && DEFECTS[cut]);
  if (settings["check-articles"]) content.recentUrls = urlsChangedSince(content.text, settings.now - NEWS_WINDOW);
  const isOutput = file.origin !== undefined || file.roles.has("named") || (isInOutput && file.roles.has("listed"));
  file.servedFrom = answer.url;
  file.kind = classify(file, content, isOutput);
  if (file.kind === "other" && cut === "unwanted" && content.declaresNews) file.kind = "unexamined";
  if (file.kind === "other")
    file.listedAsPage = locsIn(content.text, 50).find(({ url }) => isNamedNewsSitemap(url))?.url;
  // What is no sitemap may be anything that a link points to, so none of it is kept or shown.
  const isKept = file.kind === "index" || (file.kind === "news" && !content.defect);
  // A copy, since a slice of a string keeps all of it in memory.
  file.content = isKept ? content : structuredClone({ ...content, text: "" });
  if (isKept) budget.keep(bytes.length);
}
