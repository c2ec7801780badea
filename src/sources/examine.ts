// Decides what one file is and, if it matters, validates it.
import { LIMITS } from "../limits.js";
import type { Settings } from "../options.js";
import { fileFaults } from "../rules/apply.js";
import { isPassedBy, type Mention, type SiteFile } from "../site.js";
import type { Defect, ParsedSitemap } from "../sitemap/model.js";
import { type Content, contentOf, readSitemap, unread } from "../sitemap/read.js";
import type { Engine } from "../sitemap/schema/engine.js";
import { hasNewsElements, isOtherDocument, markupOf, newsPrefixesOf, rootOf } from "../sitemap/sniff.js";
import { isTemplate } from "../sitemap/templates.js";
import { digits } from "../text.js";
import type { Body } from "./body.js";
import { fileNameOf, mentionsNews } from "../file-names.js";

export interface Examiner {
  settings: Settings;
  engine: Engine;
  onRequest: (url: string) => void;
  /** To call when the run is over. */
  cleanUps: (() => Promise<void>)[];
}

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

/** How far a download may go without a news element: without the namespace, and with it, as generators always declare it. */
const PATIENCE = { undeclared: 256 * 1024, declared: 4 * 2 ** 20 };

/** A guess that is redirected goes by the name that answered. */
const isNewsByName = ({ roles, place: { path, servedAs = path } }: SiteFile): boolean =>
  roles.has("named") || mentionsNews(fileNameOf(roles.has("guessed") && !roles.has("listed") ? servedAs : path));

/** Whether the rest of a file is worth reading, given its start. */
export function mayBeNews(file: SiteFile, head: Buffer): boolean {
  const start = markupOf(head.toString("latin1", 0, 4096));
  if (isOtherDocument(start.slice(0, start.lastIndexOf(">") + 1))) return false;
  if (rootOf(start) !== "urlset") return true;
  if (isPassedBy(file)) return false;
  if (file.place.origin === undefined || isNewsByName(file) || file.isListedAsNews) return true;
  return (
    head.length < PATIENCE[newsPrefixesOf(start).size ? "declared" : "undeclared"] ||
    hasNewsElements(markupOf(head.toString("latin1")))
  );
}

function kindOf({ root, markup, defect }: Content, file: SiteFile): SiteFile["kind"] {
  if (root === "sitemapindex" && !hasNewsElements(markup)) return "index";
  if (isPassedBy(file)) return "other";
  if (root !== "urlset" && root !== "sitemapindex") return "broken";
  if (isNewsByName(file) || hasNewsElements(markup)) return "news";
  // On a quiet day, the news sitemap in a folder named for it has nothing else to be known by.
  if (file.isListedAsNews && !/<(?:\w{1,64}:)?url[\s>]/.test(markup)) return "news";
  return defect ? "broken" : "other";
}

/** A server's answer is output whatever it looks like, and so is a file that the user names. */
const mayBeTemplate = ({ place, roles }: SiteFile, { root, defect }: Content): boolean =>
  place.origin === undefined && !roles.has("named") && root !== "html" && !defect;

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
export function examine(file: SiteFile, content: Decoded, { settings, engine }: Examiner): Mention[] {
  file.kind = kindOf(content, file);
  file.root = content.root;
  if (file.kind === "other") {
    if (content.cut === "unwanted" && newsPrefixesOf(content.markup).size) file.kind = "unexamined";
    return [];
  }
  if (mayBeTemplate(file, content) && isTemplate(content.text)) {
    file.kind = file.kind === "news" || mentionsNews(file.place.path) ? "template" : "other";
    return [];
  }
  let parsed = readSitemap(content, engine);
  // What is no sitemap may be anything that a link points to, so none of it is kept or shown.
  if (file.kind === "broken") parsed.text = "";
  let faults = fileFaults(parsed, file.place, settings);
  if (!faults) {
    parsed = unread("", [TOO_MANY_FAULTS]);
    faults = fileFaults(parsed, file.place, settings);
  }
  file.faults = faults ?? [];
  const { text, kind, defects, offset, articles } = parsed;
  // Only a comparison with the pages reads these again, and they are a quarter of what a run keeps.
  if (!settings["check-articles"])
    for (const article of articles) article.name = article.language = article.title = undefined;
  file.sitemap = { text, kind, defects, offset, articles };
  return file.kind === "index" ? mentionsIn(parsed, content) : [];
}
