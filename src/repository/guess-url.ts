// Guesses the URL of a generator whose framework the gate does not know. Such a URL is tried, and never demanded.
import { isNamedNewsSitemap, mentionsNews } from "../shared/paths.js";
import type { Checkout } from "./checkout.js";
import { withoutComments } from "./writes.js";

/** As `news.xml`, `news-sitemap/` or `sitemaps/news`. Without `.xml`, any other word may mean an admin page. */
const SITEMAP_PATH = String.raw`[\w/.-]{1,80}\.xml|(?=[\w/-]{0,40}news)(?=[\w/-]{0,40}sitemap)(?:(?:api|google|news|sitemaps?|xml)[/_-]?){2,5}`;
const BEFORE_PATH = [
  // @app.route("/a.xml"), or app.get("/a.xml", handler). A call whose result is kept asks another server.
  String.raw`[@[][\w.]*(?:get|route|mapping)\((?:\w+ *= *)?`,
  String.raw`(?:get|route|path|handle(?:func)?|rule)\((?<!(?:await|=) *[\w.]{1,40}\()(?=[^)]{1,200},)[\s[r]{0,20}`,
  String.raw`^[ \t]*(?:get|RewriteRule) +|\bpathname *===? *`,
].join("|");
const REGISTERED_PATH = new RegExp(`(?:${BEFORE_PATH})["'\`]?(?:GET )?\\^?/?(${SITEMAP_PATH})(?![\\w./-])`, "gim");
/** By their names, these files say which code answers which URL. */
const LISTS_URLS =
  /(?:^|\/)(?:routes\/\w+|\w*Sitemap\w*Controller|urls|app|main|routes|views|)\.(?:php|py|rb|[jt]s|htaccess)$/;

export const XML_NAME = /(?<![\w-])[\w-]{1,200}\.xml\b/g;

export const isFeed = (urlPath: string): boolean => /\b(?:rss|atom|feed)\b(?!.*(?:\/|sitemap))/i.test(urlPath);

/** The path of a sitemap that this code registers with its server. One with `news` in it is preferred. */
export function pathRegisteredIn(text: string): string | undefined {
  // A path may be given as a pattern, with its dots escaped.
  const code = withoutComments(text).replace(/^[ \t]*(?:\/\/|#(?!\[)).*|\\(?=\.)/gm, "");
  const paths = Array.from(code.matchAll(REGISTERED_PATH), ([, path = ""]) => `/${path}`).filter(
    (path) => !isFeed(path),
  );
  return paths.find(mentionsNews) ?? paths[0];
}

/** The path of a news sitemap that other code of the package in `folder` registers. */
export const pathRegisteredBeside = (folder: string, checkout: Checkout): string | undefined =>
  checkout
    .matching(LISTS_URLS)
    .filter((path) => checkout.packageOf(path) === folder)
    .flatMap((path) => pathRegisteredIn(checkout.read(path)) ?? [])
    .find(mentionsNews);

/** The path in a template's `permalink`, or the name of the one news sitemap that a script mentions. */
export function pathNamedIn(text: string): string | undefined {
  const [name, second] = new Set(text.match(XML_NAME)?.filter(isNamedNewsSitemap));
  const path = /^permalink: *["']?\/?([\w./-]{1,200})/m.exec(text)?.[1] ?? (second ? undefined : name);
  return path && `/${path}`;
}
