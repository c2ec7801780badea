import { isUrl } from "../shared/hosts.js";
import { articlesOf, type Block, reachedFrom, type Robots } from "../model/site.js";
import { quote, quotePath } from "../shared/text.js";
import { type Context, faultAt, type FlagIn, originOf, type Rule } from "./support/rule.js";

function robotsRule(
  metadata: Omit<Rule, "site">,
  check: (robots: Robots, flag: FlagIn, context: Context) => void,
): Rule {
  return { ...metadata, site: (site, flag, context) => site.robots.forEach((robots) => check(robots, flag, context)) };
}

/** A `Disallow: /` that leaves Googlebot nothing: not the home page, the sitemaps or an article. */
function blanketOf({ blockOf, sitemaps }: Robots): Block | undefined {
  const block = blockOf("/", "Googlebot");
  if (!block || !/^\/?\**$/.test(block.pattern)) return undefined;
  const paths = sitemaps.flatMap(({ file, path }) => [path, articlesOf(file)[0]?.address?.path ?? path]);
  return paths.every((path) => blockOf(path, "Googlebot")) ? block : undefined;
}

/** Before release a blanket Disallow is usual, and says nothing about the released site. */
const isShutForNow = (robots: Robots): boolean => robots.stage !== "production" && blanketOf(robots) !== undefined;

const robotsBlocksSitemap = robotsRule(
  {
    id: "robots-blocks-sitemap",
    severity: "error",
    basis: "Google",
    title: "robots.txt keeps Google from the sitemap",
  },
  (robots, flag) => {
    if (isShutForNow(robots)) return;
    for (const { file, path } of robots.sitemaps) {
      const block = robots.blockOf(path, "Googlebot");
      if (!block) continue;
      const message = `${quote(`Disallow: ${block.pattern}`)} keeps Googlebot from the news sitemap ${quotePath(path)}. Narrow the rule, or add an Allow line for the sitemap.`;
      flag(robots, { element: "", offset: block.offset, about: file.place.source, message });
    }
  },
);

const robotsBlocksAll = robotsRule(
  { id: "robots-blocks-all", severity: "warning", basis: "Ours", title: "robots.txt shuts Google out" },
  (robots, flag) => {
    const block = robots.stage === "unknown" ? blanketOf(robots) : undefined;
    const message =
      "Everything is disallowed for Googlebot. That is usual before release, and fatal after. Make sure that the released site has another robots.txt.";
    if (block) flag(robots, { element: "", offset: block.offset, message });
  },
);

const robotsBlocksArticle = robotsRule(
  {
    id: "robots-blocks-article",
    severity: "warning",
    basis: "Google",
    title: "robots.txt keeps Google News from an article",
  },
  (robots, flag) => {
    if (isShutForNow(robots)) return;
    for (const { file } of robots.sitemaps) {
      for (const article of articlesOf(file)) {
        const { loc, address } = article;
        const block =
          address && address.origin === robots.articleOrigin
            ? robots.blockOf(address.path, "Googlebot-News")
            : undefined;
        if (!loc || !block) continue;
        const message = `${quote(`Disallow: ${block.pattern}`)} on line ${block.line} of ${quotePath(robots.source)} keeps Googlebot-News from the article.`;
        flag(originOf(file), faultAt(loc, article, message));
      }
    }
  },
);

const robotsInvalid = robotsRule(
  { id: "robots-invalid", severity: "warning", basis: "Google", title: "robots.txt is faulty" },
  (robots, flag) => {
    if (robots.failure) {
      flag(
        { source: robots.source },
        { element: "", message: `Google pauses crawling while robots.txt fails, and it ${robots.failure.reason}` },
      );
    }
    for (const { url, offset } of robots.links) {
      if (isUrl(url)) continue;
      const fix = /^\/(?!\/)/.test(url) && robots.articleOrigin ? robots.articleOrigin + url : undefined;
      flag(robots, {
        element: "Sitemap",
        offset,
        fix,
        message: `The Sitemap line names ${quote(url)}, but Google needs a full URL there, with scheme and host.`,
      });
    }
  },
);

const robotsNotListed = robotsRule(
  { id: "robots-not-listed", severity: "notice", basis: "Google", title: "robots.txt does not list the sitemap" },
  ({ links, sitemaps, source }, flag) => {
    const listed = reachedFrom(links);
    for (const { file } of sitemaps) {
      const message = `No Sitemap line in ${quotePath(source)} leads to this file. Google finds it only if it is submitted in Search Console.`;
      if (!listed.has(file)) flag(originOf(file), { element: "", message });
    }
  },
);

export const ROBOTS_RULES: Rule[] = [
  robotsBlocksSitemap,
  robotsBlocksAll,
  robotsBlocksArticle,
  robotsInvalid,
  robotsNotListed,
];
