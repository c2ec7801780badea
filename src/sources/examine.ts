// Validates a file as soon as it is read, so that only one tree of elements is in memory at a time.
import { LIMITS } from "../shared/limits.js";
import { fileFaults } from "../engine/judge.js";
import type { Run } from "./run.js";
import type { Mention, SiteFile } from "../model/site.js";
import type { Defect, ParsedSitemap } from "../model/sitemap.js";
import { type Content, contentOf, readSitemap, unread } from "../sitemap/read.js";
import { digits } from "../shared/text.js";
import type { Body } from "./body.js";
import { classify } from "./classify.js";

const DEFECTS: Partial<Record<NonNullable<Body["cut"]>, Defect>> = {
  "too-large": {
    kind: "limit",
    message: `The file is over the limit of ${digits(LIMITS.fileBytes)} bytes uncompressed, and was not checked. Split it.`,
  },
  "bad-gzip": { kind: "gzip", message: "The gzip data is corrupt or cut short, so Google cannot unpack the file." },
};

const TOO_MANY_FAULTS: Defect = {
  kind: "limit",
  message: `The file has more than ${digits(LIMITS.faults)} faults, which is past the gate's limit. Check a small part of it to see them.`,
};

export type Decoded = Content & Pick<Body, "cut">;

export const decode = ({ bytes, cut }: Body): Decoded => ({ ...contentOf(bytes, cut && DEFECTS[cut]), cut });

/** A broken index is followed as far as its text shows, or a fault in it would hide that it leads to news. */
function mentionsIn({ kind, entries, violations }: ParsedSitemap, { text }: Content): Mention[] {
  if (kind !== "unread" && !violations.some((violation) => violation.kind === "unexpected")) {
    return entries.flatMap(({ label, loc, offset }) => (label ? { url: label, offset: loc?.offset ?? offset } : []));
  }
  const mentions: Mention[] = [];
  for (const { 1: url, index: offset } of text.matchAll(
    /<!--[^]*?(?:-->|$)|<(?:\w{1,64}:)?loc>\s*(?:<!\[CDATA\[\s*)?([^<\s\]]+)/gi,
  )) {
    if (url && mentions.push({ url: url.replaceAll("&amp;", "&"), offset }) >= LIMITS.entries) break;
  }
  return mentions;
}

/** Returns the sitemaps that it lists, if it is an index. */
export function examine(file: SiteFile, content: Decoded, { settings, engine }: Run): Mention[] {
  file.kind = classify(file, content, content.cut === "unwanted");
  file.root = content.root;
  if (!["news", "index", "broken"].includes(file.kind)) return [];
  let parsed = readSitemap(content, engine);
  // What is no sitemap may be anything that a link points to, so none of it is kept or shown.
  if (file.kind === "broken") parsed.text = "";
  let faults = fileFaults(parsed, file.place, settings);
  if (!faults) {
    parsed = unread("", [TOO_MANY_FAULTS]);
    faults = fileFaults(parsed, file.place, settings);
  }
  file.faults = faults ?? [];
  const { text, kind, defects, offset, articles, surplusEntries } = parsed;
  // Only a comparison with the pages reads these again, and a run keeps its articles to the end.
  if (!settings["check-articles"])
    for (const article of articles) article.name = article.language = article.title = undefined;
  file.sitemap = { text, kind, defects, offset, articles, surplusEntries };
  return file.kind === "index" ? mentionsIn(parsed, content) : [];
}
