// Decides what a file is, from its content, its name and how it was come by.
import { fileNameOf, mentionsNews } from "../shared/paths.js";
import { isPassedBy, type SiteFile } from "../model/site.js";
import type { Content } from "../sitemap/read.js";
import { hasNewsElements, isOtherDocument, markupOf, newsPrefixesOf, rootOf } from "../sitemap/sniff.js";
import { isTemplate } from "../sitemap/templates.js";

/** How far a download may go without a news element: without the namespace, and with it, as generators always declare it. */
const PATIENCE = { undeclared: 256 * 1024, declared: 4 * 2 ** 20 };

/** A guess that is redirected goes by the name that answered. */
const isNewsByName = ({ roles, place: { path, servedAs = path } }: SiteFile): boolean =>
  roles.has("named") || mentionsNews(fileNameOf(roles.has("guessed") && !roles.has("listed") ? servedAs : path));

/** Whether the rest of a file is worth reading, given its start. */
export function mayBeNews(file: SiteFile, head: Buffer): boolean {
  const start = markupOf(head.toString("latin1", 0, 4096));
  if (isOtherDocument(start)) return false;
  if (rootOf(start) !== "urlset") return true;
  if (isPassedBy(file)) return false;
  if (file.place.origin === undefined || isNewsByName(file) || file.isListedAsNews) return true;
  return (
    head.length < PATIENCE[newsPrefixesOf(start).size ? "declared" : "undeclared"] ||
    hasNewsElements(markupOf(head.toString("latin1")))
  );
}

function kindByContent({ root, markup, defect }: Content, file: SiteFile): SiteFile["kind"] {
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

/** `wasStopped`: `mayBeNews` ended the download. */
export function classify(file: SiteFile, content: Content, wasStopped: boolean): SiteFile["kind"] {
  const kind = kindByContent(content, file);
  if (kind === "other") return wasStopped && newsPrefixesOf(content.markup).size ? "unexamined" : kind;
  if (!mayBeTemplate(file, content) || !isTemplate(content.text)) return kind;
  return kind === "news" || mentionsNews(file.place.path) ? "template" : "other";
}
