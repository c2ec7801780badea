// Reads one file far enough to tell what it is, and keeps its text only if it is to be validated.
import { fileFault, type ReadingFault } from "../model/fault.js";
import { pagesToRead } from "../config/options.js";
import { type SiteFile, isNamed, type Reading } from "../model/site.js";
import { LIMITS } from "../shared/limits.js";
import { isNamedNewsSitemap } from "../shared/paths.js";
import { digits } from "../shared/text.js";
import { locsIn, urlsChangedLately } from "../sitemap/locs.js";
import { contentOf, isWhole, maySpeakOfSitemaps } from "../sitemap/sniff.js";
import type { Body } from "../io/body.js";
import { classify, mayBeNews } from "./classify.js";
import type { Run } from "../config/run.js";
import type { Load } from "../io/load.js";

const FAULTS: Partial<Record<NonNullable<Body["cut"]>, ReadingFault>> = {
  "too-large": fileFault(
    "file-too-large",
    `The file is over the limit of ${digits(LIMITS.fileBytes)} bytes uncompressed, and was not checked. Split it.`,
  ),
  "bad-gzip": fileFault("gzip-invalid", "The gzip data is corrupt or cut short, so Google cannot unpack the file."),
};

/** `isInOutput`: only a build or a server writes the files around it. */
export async function examine(
  file: SiteFile,
  load: Load,
  { budget, settings }: Pick<Run, "budget" | "settings">,
  isInOutput: boolean,
): Promise<Reading> {
  let received = 0;
  const answer = await load(file, {
    maxBytes: LIMITS.fileBytes,
    // On disk, news elements count under any root, so a file is read to its end.
    wantsMore: (head) => (file.origin === undefined && file.foundBy !== "unrequested") || mayBeNews(file, head),
    isWhole,
    onBytes(count) {
      received += count;
      budget.spend("downloadBytes", count);
    },
  });
  budget.spend("downloadBytes", -received);
  if (answer.failure) return { kind: "unknown", failure: answer.failure, content: undefined };
  const { bytes, cut } = answer.body;
  const content = contentOf(maySpeakOfSitemaps(bytes) ? bytes : bytes.subarray(0, 65_536), cut && FAULTS[cut]);
  if (pagesToRead(settings) && !isNamed(file)) content.recentUrls = urlsChangedLately(content.text, settings.now);
  const servedFrom = answer.url;
  const kind = classify({ ...file, servedFrom }, content, isInOutput);
  // Its news may come after the part that was read.
  if (kind === "other" && cut === "unwanted" && content.declaresNews)
    return { kind: "unknown", servedFrom, content: undefined };
  if (kind === "index" || (kind === "news" && !content.fault)) {
    budget.keep(bytes.length);
    return { kind, servedFrom, content, cacheAge: Number(answer.headers?.age) * 1000 || undefined };
  }
  const listed = kind === "other" ? locsIn(content.text, 50) : [];
  const listedAsPage = listed.find(({ url }) => isNamedNewsSitemap(url))?.url;
  // A link may point to anything, so other text is never kept or shown. Slices of it would hold all of it in memory.
  return { kind, servedFrom, ...structuredClone({ listedAsPage, content: { ...content, text: "" } }) };
}
