// Decides what one file is and, if it matters, validates it.
import { LIMITS } from "../limits.js";
import type { Settings } from "../options.js";
import { fileFaults } from "../rules/apply.js";
import { isPassedBy, type SiteFile } from "../site.js";
import type { Defect } from "../sitemap/model.js";
import { type Content, contentOf, readSitemap } from "../sitemap/read.js";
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

/** How far a download may go without a news element: without the namespace, and with it, as generators always declare it. */
const PATIENCE = { undeclared: 256 * 1024, declared: 4 * 2 ** 20 };

const isNewsByName = ({ roles, place }: SiteFile): boolean =>
  roles.has("named") || mentionsNews(fileNameOf(place.path));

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
  if (root === "sitemapindex") return "index";
  if (isPassedBy(file)) return "other";
  if (root !== "urlset") return "broken";
  if (isNewsByName(file) || hasNewsElements(markup)) return "news";
  return defect ? "broken" : "other";
}

/** A server's answer is output whatever it looks like, and so is a file that the user names. */
const mayBeTemplate = ({ place, roles }: SiteFile): boolean => place.origin === undefined && !roles.has("named");

export function examine(file: SiteFile, body: Body, { settings, engine }: Examiner): void {
  const content = contentOf(body.bytes, body.cut && DEFECTS[body.cut]);
  file.kind = kindOf(content, file);
  file.root = content.root;
  if (file.kind === "other") {
    if (body.cut === "unwanted" && newsPrefixesOf(content.markup).size) file.kind = "unexamined";
    return;
  }
  if (mayBeTemplate(file) && !content.defect && isTemplate(content.text)) {
    file.kind = file.kind === "news" || mentionsNews(file.place.path) ? "template" : "other";
    return;
  }
  const parsed = readSitemap(content, engine);
  // What is no sitemap may be anything that a link points to, so none of it is kept or shown.
  if (file.kind === "broken" || content.defect) parsed.text = "";
  file.faults = fileFaults(parsed, file.place, settings);
  const { text, kind, defects, offset, entries, articles } = parsed;
  file.sitemap = { text, kind, defects, offset, articles, entries: kind === "urlset" ? articles : entries };
  // A broken index cannot be followed, but its text still shows whether it leads to news.
  if (file.kind === "index" && kind === "unread") {
    file.kind = "broken";
    file.isListedAsNews ||= (content.markup.match(/loc>[^<]*/g) ?? []).some((loc) =>
      mentionsNews(loc.replace(/\/\/[^/]*/, "")),
    );
  }
}
