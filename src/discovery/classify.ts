// Decides what a file is, from its content, its name and how it was come by.
import type { SiteFile } from "../model/site.js";
import type { Content } from "../model/sitemap.js";
import { fileNameOf, isNamedNewsSitemap, mentionsNews, pathOf } from "../shared/paths.js";
import { contentOf, isOtherDocument } from "../sitemap/sniff.js";
import { isTemplate } from "../sitemap/templates.js";

/** How far a download may go without a news element: without the namespace, and with it, as generators always declare it. */
const PATIENCE = { undeclared: 256 * 1024, declared: 4 * 2 ** 20 };

/** It lies outside what the user asked about. */
export const isPassedBy = ({ roles }: SiteFile): boolean =>
  [...roles].every((role) => role === "surveyed" || role === "mentioned");

export const isGuess = ({ roles }: SiteFile): boolean => roles.has("guessed") && !roles.has("listed");

/** A guess that is redirected goes by the name that answered. */
const isNewsByName = (file: SiteFile): boolean =>
  file.roles.has("named") ||
  file.roles.has("quiet") ||
  mentionsNews(fileNameOf(isGuess(file) && file.servedFrom ? pathOf(file.servedFrom) : file.path));

/** Whether the rest of a download is worth reading, given its start. */
export function mayBeNews(file: SiteFile, head: Buffer): boolean {
  if (isOtherDocument(head)) return false;
  const { root, declaresNews } = contentOf(head.subarray(0, 4096));
  if (root === "sitemapindex") return true;
  if (root === "urlset" && isPassedBy(file)) return false;
  if (isNewsByName(file) || file.isListedAsNews) return true;
  return head.length < PATIENCE[declaresNews ? "declared" : "undeclared"] || contentOf(head).hasNews;
}

function kindByContent(file: SiteFile, { root, hasNews, hasEntries, defect }: Content): SiteFile["kind"] {
  if (root === "sitemapindex" && !hasNews) return "index";
  if (isPassedBy(file)) return "other";
  if (root !== "urlset" && root !== "sitemapindex") {
    // Google takes a feed or a list of URLs for an ordinary sitemap.
    const isFeed = ["rss", "atom", "urls"].includes(root) && !hasNews;
    return isFeed && !file.roles.has("named") && !isNamedNewsSitemap(file.path) ? "other" : "broken";
  }
  // On a quiet day, the news sitemap in a folder named for it has nothing else to be known by.
  if (hasNews || isNewsByName(file) || ((file.isListedAsNews || file.roles.has("routed")) && !hasEntries))
    return "news";
  return defect ? "broken" : "other";
}

/** `isOutput`: it is served, named, or listed in a folder that only a build writes. */
export function classify(file: SiteFile, content: Content, isOutput: boolean): SiteFile["kind"] {
  const kind = kindByContent(file, content);
  const isPage = content.root === "html" && !content.hasNews;
  if (isOutput || isPage || kind === "other" || content.defect || !isTemplate(content)) return kind;
  return content.hasNews || mentionsNews(file.path) ? "template" : "other";
}

/** A file that cannot show what it is goes by how it was named or listed. */
export function isNewsSitemap(file: SiteFile, isInOutput: boolean): boolean {
  const { kind, roles, path, content } = file;
  if (kind !== "broken" && kind !== "failed") return kind === "news";
  if (roles.has("named") || file.isListedAsNews || content?.hasNews) return true;
  if (roles.has("routed") && (file.failure?.status ?? 0) >= 500) return true;
  // It has no tag, or is cut off in its first. XHTML may be the source of a page, but a build does not write it under a sitemap's name on purpose.
  const isCorrupt =
    !content ||
    content.root === "json" ||
    "urlset".startsWith(content.firstTag) ||
    (isInOutput && content.root === "html");
  return roles.has("searched") && (isNamedNewsSitemap(path) || (isCorrupt && mentionsNews(fileNameOf(path))));
}
