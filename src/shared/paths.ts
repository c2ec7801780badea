// Takes paths and URL paths apart, and tests the words in file names. It never reads the disk.
import { LIMITS } from "./limits.js";

/** Words end at anything but a letter, where lower case turns to upper case, and around "sitemap". */
const wordsOf = (text: string): string[] =>
  text
    .replace(/%[\da-f]{2}/gi, " ")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/sitemaps?/g, " $& ")
    .split(/[^\p{L}]+/u);

export const folderOf = (path: string): string => path.slice(0, path.replace(/\?.*/, "").lastIndexOf("/") + 1);

/** The last part of a path, with any query. That of `/feeds/news/?type=xml` is `news?type=xml`. */
export function fileNameOf(path: string): string {
  const bare = path.replace(/^([^?]*)\/(?=\?|$)/, "$1");
  return bare.slice(folderOf(bare).length);
}

export const mentionsNews = (path: string): boolean =>
  /news/i.test(path) && wordsOf(path).some((word) => /^(?:g|google)?news$/.test(word));

export function isNamedNewsSitemap(path: string): boolean {
  const name = fileNameOf(path);
  return mentionsNews(name) && wordsOf(name).includes("sitemap");
}

/** `folder` must end in a slash. The path "/blog" counts as being under "/blog/". */
export const isUnder = (folder: string, path: string): boolean => `${path.replace(/\?.*/, "")}/`.startsWith(folder);

export const pathOf = ({ pathname, search }: URL): string => pathname + search;

/** The path and query of a link, even if the link is relative. Undefined if it is too long or cannot be parsed. */
export function urlPathOf(url: string): string | undefined {
  const parsed = url.length > LIMITS.urlLength ? null : URL.parse(url, "http://relative.invalid/");
  return parsed ? pathOf(parsed) : undefined;
}

export const isDated = (name: string): boolean =>
  /(?<!\d)(?:19|20)\d\d(?:[-_.](?:0[1-9]|1[0-2])|(?:0[1-9]|1[0-2])[0-3]\d)(?!\d)/.test(name);

const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?";
const ARCHIVE_SIGNS = [
  // A year, or a date or a timestamp without separators.
  /(?<!\d)(?:19|20)\d\d(?!\d)|\d{6}/,
  /\d[-_./]\d\d?[-_./]\d\d|\d\d[-_./]\d\d?[-_./]\d/,
  new RegExp(String.raw`\d[-_. ]?${MONTH}(?![a-z])|(?<![a-z])${MONTH}[-_. ]?\d`, "i"),
  /(?<![a-z])(?:archive[sd]?|backups?|bak|old|orig|copy)(?![a-z])/i,
];

/** Wider than `isDated`, because a doubt here only keeps a file from being changed. */
export const mayBeArchive = (path: string): boolean => ARCHIVE_SIGNS.some((sign) => sign.test(path));

/** Only a build writes these folders. */
const BUILT = ["dist", "build", "out", "_site", ".output", ".next", ".vercel", ".svelte-kit", "output", "_build"];
/** These may be written by a build or by hand. */
const SERVED = ["public", "public_html", "htdocs", "www", "wwwroot"];

export const isRootName = (name: string): boolean => BUILT.includes(name) || SERVED.includes(name);

/** Whether a path is a folder with such a name, or lies in one. */
export const hasRootName = (path: string): boolean => path.split("/").some(isRootName);

/** `source` is a path in the workspace. */
export const isBuilt = (source: string): boolean => source.split("/").some((name) => BUILT.includes(name));

/** Unlike `decodeURIComponent`, leaves a stray % alone. */
export const percentDecoded = (text: string): string =>
  (text.includes("%") && new URLSearchParams(`a=${text.replace(/[+&]/g, encodeURIComponent)}`).get("a")) || text;

/** The folder that holds a path's output folder, or else the path itself. It is blank or ends in a slash. */
export function projectOf(source: string): string {
  const names = source.split("/");
  return names.slice(0, names.findIndex(isRootName)).join("/").replace(/.$/, "$&/");
}

const TRACKING =
  /^(?:utm_\w+|at_(?:medium|campaign|custom\d)|(?:fb|g|d|y|tw|tt)clid|msclkid|[gw]braid|mc_[ce]id|igshid|_ga|_gl|_hs(?:enc|mi)|mkt_tok|(?:mtm|pk)_campaign)=/i;

/** Leaves out the parameters that only count readers. All else stays as it is written. */
export const withoutTracking = (url: string): string =>
  url.replace(/^([^?#]*)\?([^#]*)/, (_, path: string, query: string) => {
    const kept = query.split("&").filter((pair) => !TRACKING.test(pair));
    return kept.length ? `${path}?${kept.join("&")}` : path;
  });

/** The first folder of a page's path below `base`. Blank for a page at the top. */
export const topFolderOf = (path: string, base: string): string =>
  /^[^/?]*(?=\/[^?])/.exec(pageKeyOf(path).slice(path.startsWith(base) ? base.length : 1))?.[0] ?? "";

/** The home page of a site that is under `base`, or that of one of its languages. */
export const isHomePath = (path: string, base: string): boolean =>
  /^(?:[a-z]{2}(?:-[a-z]{2})?(?:\/|$))?(?:index\.\w+)?$/i.test(path.slice(path.startsWith(base) ? base.length : 1));

/** The last part of a page's path, without `.html`. That of `/news/ferry/index.html?a=1` is `ferry`. */
export const slugOf = (path: string): string => fileNameOf(pageKeyOf(path).replace(/\?.*/, ""));

/** The same for all usual ways to write a page's path: with or without a slash, `.html` or tracking parameters. */
export const pageKeyOf = (path: string): string =>
  withoutTracking(percentDecoded(path))
    .replace(/(?:\/index\.html?|\.html?|\/)(?=\?|$)/, "")
    .normalize();
