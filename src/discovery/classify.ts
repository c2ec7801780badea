// Decides what a file is, from its content, its name and the reasons to look at it.
import { type SiteFile, isNamed, type Reading } from "../model/site.js";
import type { Content } from "../model/sitemap.js";
import { fileNameOf, isNamedNewsSitemap, mentionsNews, pathOf } from "../shared/paths.js";
import { contentOf, isOtherDocument } from "../sitemap/sniff.js";
import { isTemplate } from "../sitemap/templates.js";

/** How far a download may go without a news element. It goes further if the namespace is declared. */
const BYTES_WITHOUT_NEWS = { undeclared: 256 * 1024, declared: 4 * 2 ** 20 };

/** A guessed path that is redirected goes by the name that answered. */
function isExpectedAsNews(file: SiteFile): boolean {
  const path = file.foundBy === "guess" && file.servedFrom ? pathOf(file.servedFrom) : file.path;
  return isNamed(file) || file.isKnownAsNews === true || mentionsNews(fileNameOf(path));
}

/** Whether the rest of a download is worth reading, given its start. */
export function mayBeNews(file: SiteFile, head: Buffer): boolean {
  if (isOtherDocument(head)) return false;
  const { root, declaresNews } = contentOf(head.subarray(0, 4096));
  if (root === "sitemapindex") return true;
  if (root === "urlset" && file.foundBy === "unrequested") return false;
  if (isExpectedAsNews(file) || file.isListedAsNews) return true;
  return head.length < BYTES_WITHOUT_NEWS[declaresNews ? "declared" : "undeclared"] || contentOf(head).hasNews;
}

function kindByContent(file: SiteFile, { root, firstTag, hasNews, hasEntries, fault }: Content): Reading["kind"] {
  if (root === "sitemapindex" && !hasNews) return "index";
  // A JUnit report, such as the gate's own, may have a sitemap's name.
  if (file.foundBy === "unrequested" || (file.foundBy === "search" && firstTag === "testsuites")) return "other";
  if (root !== "urlset" && root !== "sitemapindex") {
    // Google takes a feed or a list of URLs for an ordinary sitemap.
    const isFeed = ["rss", "atom", "urls"].includes(root) && !hasNews;
    return isFeed && !isNamed(file) && !isNamedNewsSitemap(file.path) ? "other" : "unknown";
  }
  // An empty file in a folder called `news` is a news sitemap on a quiet day.
  if (hasNews || isExpectedAsNews(file) || (file.isListedAsNews && !hasEntries)) return "news";
  return fault ? "unknown" : "other";
}

/** `isInOutput`: only a build or a server writes the files around it. */
export function classify(file: SiteFile, content: Content, isInOutput: boolean): Reading["kind"] {
  const kind = kindByContent(file, content);
  const isOutput = file.origin !== undefined || isNamed(file) || (isInOutput && file.foundBy === "list");
  const isPage = content.root === "html" && !content.hasNews;
  if (isOutput || isPage || kind === "other" || content.fault || !isTemplate(content)) return kind;
  return content.hasNews || mentionsNews(file.path) ? "template" : "other";
}

/** A file that does not show what it is goes by how it was named or listed. */
export function isNewsSitemap(file: SiteFile, isInOutput: boolean): boolean {
  const { kind, foundBy, path, content, failure } = file;
  if (kind !== "unknown" || !(content ?? failure)) return kind === "news";
  if (isNamed(file) || file.isListedAsNews || content?.hasNews) return true;
  if (file.isKnownAsNews && (failure?.status ?? 0) >= 500) return true;
  // "urlset" starts with the first tag if the file has no tag, or is cut off inside that one.
  const isCorrupt = !content || content.root === "json" || "urlset".startsWith(content.firstTag);
  // Among sources, an XML file with HTML in it may be a page. A build does not write one on purpose.
  const isErrorPage = isInOutput && content?.root === "html";
  const hasNewsName = isNamedNewsSitemap(path) || ((isCorrupt || isErrorPage) && mentionsNews(fileNameOf(path)));
  return foundBy === "search" && hasNewsName;
}

export const isUrlsetWithoutNews = ({ kind, content }: SiteFile): boolean =>
  kind === "other" && content?.root === "urlset";
