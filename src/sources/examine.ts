// Decides what one file is and, if it matters, validates it.
import { LIMITS } from "../limits.js";
import type { Settings } from "../options.js";
import { fileFaults } from "../rules/apply.js";
import { isPassedBy, type SiteFile } from "../site.js";
import type { Defect } from "../sitemap/model.js";
import { type Content, contentOf, readSitemap } from "../sitemap/read.js";
import type { Engine } from "../sitemap/schema/engine.js";
import { hasNewsElements } from "../sitemap/sniff.js";
import { isTemplate } from "../sitemap/templates.js";
import { digits } from "../text.js";
import type { Body } from "./body.js";
import { fileNameOf, mentionsNews } from "../file-names.js";

export interface Examiner {
  settings: Settings;
  engine: Engine;
}

const DEFECTS: Partial<Record<NonNullable<Body["cut"]>, Defect>> = {
  "too-large": {
    kind: "limit",
    message: `The file is over the limit of ${digits(LIMITS.fileBytes)} bytes uncompressed, and was not checked. Split it.`,
  },
  "bad-gzip": { kind: "gzip", message: "The gzip data is corrupt or cut short, so Google cannot unpack the file." },
};

function kindOf({ root, markup, defect }: Content, file: SiteFile): SiteFile["kind"] {
  const { place, roles } = file;
  if (root === "sitemapindex") return "index";
  if (isPassedBy(file)) return "other";
  if (root !== "urlset") return "broken";
  if (roles.has("named") || mentionsNews(fileNameOf(place.path)) || hasNewsElements(markup)) return "news";
  return defect ? "broken" : "other";
}

/** A server's answer is output whatever it looks like, and so is a file that the user names. */
const mayBeTemplate = ({ place, roles }: SiteFile): boolean => place.origin === undefined && !roles.has("named");

export function examine(file: SiteFile, body: Body, { settings, engine }: Examiner): void {
  const content = contentOf(body.bytes, body.cut && DEFECTS[body.cut]);
  file.kind = kindOf(content, file);
  if (file.kind === "other") return;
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
