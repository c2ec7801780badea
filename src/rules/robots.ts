import { type Deployment, isProduction } from "../model/deployment.js";
import { allArticlesOf, type Block, reachedFrom, type Robots, type SiteFile, targetsOf } from "../model/site.js";
import { type Entry, isAddressed } from "../model/sitemap.js";
import { isUrl } from "../shared/hosts.js";
import { urlPathOf } from "../shared/paths.js";
import { quote, quotePath, say } from "../shared/message.js";
import type { Context, ReportFaultIn, Rule } from "./support/rule.js";

/** A robots.txt in its site. */
interface RobotsFacts {
  robots: Robots;
  deployment: Deployment;
  sitemaps: SiteFile[];
  /** The path that Google asks for. */
  pathOf: (file: SiteFile) => string;
  /** What any robots.txt of the site lists. */
  listed: SiteFile[];
}

function robotsRule(
  metadata: Omit<Rule, "site">,
  check: (facts: RobotsFacts, report: ReportFaultIn, context: Context) => void,
): Rule {
  return {
    ...metadata,
    inBaseline: "serving",
    site({ deployment, robots: all, sitemaps }, report, context) {
      const pathOf = (file: SiteFile): string =>
        (file.listedAs === undefined ? undefined : urlPathOf(file.listedAs)) ?? deployment.publicPathOf(file);
      for (const robots of all) {
        const own = sitemaps.filter((file) => robots.governed.includes(file));
        check({ robots, deployment, sitemaps: own, pathOf, listed: all.flatMap(targetsOf) }, report, context);
      }
    },
  };
}

/** A `Disallow: /` that leaves Googlebot nothing: not the home page, the sitemaps or an article. */
function findBlockOfAll({ robots: { blockOf }, sitemaps, pathOf }: RobotsFacts): Block | undefined {
  const block = blockOf("/", "Googlebot");
  if (!block || !/^\/?\**$/.test(block.pattern)) return undefined;
  const paths = sitemaps.flatMap((file) => [pathOf(file), allArticlesOf(file)[0]?.address?.path ?? []].flat());
  return paths.every((path) => blockOf(path, "Googlebot")) ? block : undefined;
}

/** Before release it is usual to disallow everything, which says nothing about the released site. */
const isBlockedUntilRelease = (facts: RobotsFacts): boolean =>
  !isProduction(facts.deployment) && findBlockOfAll(facts) !== undefined;

const robotsBlocksSitemap = robotsRule(
  {
    id: "robots-blocks-sitemap",
    severity: "error",
    title: "robots.txt keeps Google from the sitemap",
  },
  (facts, report) => {
    const { robots, sitemaps, pathOf, listed } = facts;
    if (isBlockedUntilRelease(facts)) return;
    const blockOf = (file: SiteFile): Block | undefined => robots.blockOf(pathOf(file), "Googlebot");
    for (const file of sitemaps) {
      const indexes = listed.includes(file) ? [] : robots.governed.filter((index) => targetsOf(index).includes(file));
      const blocked = (!blockOf(file) && indexes.every(blockOf) ? indexes[0] : undefined) ?? file;
      const block = blockOf(blocked);
      if (!block) continue;
      const what = blocked === file ? "the news sitemap" : "the only index that leads to the news sitemap,";
      const message = say`${quote(`Disallow: ${block.pattern}`)} keeps Googlebot from ${what} ${quotePath(pathOf(blocked))}. Narrow the rule, or add an Allow line for the sitemap.`;
      report({ in: robots, at: block, about: file.source, message });
    }
  },
);

/** With `site`, a URL is known to be production, where the other rules apply, or a preview, where none does. */
const mayBecomeProduction = ({ kind }: Deployment, { site }: Context["settings"]): boolean =>
  kind === "folder" || !site.length;

const robotsBlocksAll = robotsRule(
  {
    id: "robots-blocks-all",
    severity: "warning",
    title: "The whole site shuts Google out",
    pages({ noindexEverywhere, listed }, report, { settings }) {
      for (const deployment of noindexEverywhere) {
        const page = listed.find((each) => each.deployment === deployment && each.facts);
        const message = say`The home page and every article read have a meta tag such as ${quote(page?.facts?.noindexMeta ?? "")}. That is usual before release, and fatal after. Make sure that the released site has none.`;
        if (page && mayBecomeProduction(deployment, settings)) report({ in: page.file, element: "noindex", message });
      }
    },
  },
  (facts, report, { settings }) => {
    const { robots, deployment } = facts;
    const block = mayBecomeProduction(deployment, settings) ? findBlockOfAll(facts) : undefined;
    const message =
      "Everything is disallowed for Googlebot. That is usual before release, and fatal after. Make sure that the released site has another robots.txt.";
    if (block) report({ in: robots, at: block, message });
  },
);

const newsBlockOf = ({ articleOrigin, blockOf }: Robots, { address }: Entry): Block | undefined =>
  address && address.origin === articleOrigin ? blockOf(address.path, "Googlebot-News") : undefined;

const robotsBlocksNews = robotsRule(
  {
    id: "robots-blocks-news",
    severity: "error",
    title: "robots.txt keeps Google News from every article",
  },
  (facts, report) => {
    const { robots, sitemaps } = facts;
    if (!sitemaps.length || findBlockOfAll(facts)) return;
    const hides = [{ rules: ["robots-blocks-article"], in: sitemaps }];
    if (robots.newsBan) {
      const message = say`${quote(`Disallow: ${robots.newsBan.pattern}`)} keeps Googlebot-News from the whole site, so no article can appear in Google News. Remove the rule, or narrow it.`;
      report({ in: robots, at: robots.newsBan, message, hides });
      return;
    }
    // Articles on other hosts have another robots.txt.
    const [first, ...others] = sitemaps
      .flatMap(allArticlesOf)
      .filter(isAddressed)
      .filter(({ address }) => address.origin === robots.articleOrigin);
    const block = first && others.length > 0 && newsBlockOf(robots, first);
    if (!block || !others.every((article) => newsBlockOf(robots, article))) return;
    const message = say`Every article on this host is disallowed for Googlebot-News, the first by ${quote(`Disallow: ${block.pattern}`)}, so none can appear in Google News. Narrow the rule, or allow the articles for Googlebot-News.`;
    report({ in: robots, at: block, message, hides });
  },
);

const robotsBlocksArticle = robotsRule(
  {
    id: "robots-blocks-article",
    severity: "warning",
    title: "robots.txt keeps Google News from an article",
  },
  (facts, report) => {
    const { robots, sitemaps } = facts;
    if (isBlockedUntilRelease(facts)) return;
    for (const file of sitemaps) {
      for (const article of allArticlesOf(file)) {
        const { loc } = article;
        const block = newsBlockOf(robots, article);
        if (!loc || !block) continue;
        const message = say`${quote(`Disallow: ${block.pattern}`)} on line ${block.line} of ${quotePath(robots.source)} keeps Googlebot-News from the article.`;
        report({ in: file, at: loc, message });
      }
    }
  },
);

const robotsInvalid = robotsRule(
  { id: "robots-invalid", severity: "warning", title: "robots.txt is faulty" },
  ({ robots }, report) => {
    if (robots.failure) {
      report({
        in: { source: robots.source },
        message: say`Google pauses crawling while robots.txt fails, and it ${robots.failure.reason}`,
      });
    }
    for (const { key, url, offset } of robots.unreadLines ?? []) {
      const where = key ? say`under the key ${quote(key)}` : "without a key";
      const message = say`Google does not read the sitemap ${quotePath(url)} ${where}. Start the line with "Sitemap:".`;
      report({ in: robots, element: "key", at: { offset }, message });
    }
    for (const { url, offset } of robots.links) {
      if (isUrl(url)) continue;
      const suggestion = /^\/(?!\/)/.test(url) && robots.articleOrigin ? robots.articleOrigin + url : undefined;
      report({
        in: robots,
        element: "Sitemap",
        at: { offset },
        suggestion,
        message: say`The Sitemap line names ${quote(url)}, but Google needs a full URL there, with scheme and host.`,
      });
    }
  },
);

const robotsNotListed = robotsRule(
  { id: "robots-not-listed", severity: "notice", title: "robots.txt does not list the sitemap" },
  ({ robots: { source }, sitemaps, listed }, report) => {
    const reached = new Set(listed.flatMap((file) => [file, ...reachedFrom(file.links)]));
    for (const file of sitemaps) {
      const message = say`No Sitemap line in ${quotePath(source)} leads to this file. Google finds it only if it is submitted in Search Console.`;
      if (!reached.has(file)) report({ in: file, message });
    }
  },
);

export const ROBOTS_RULES: Rule[] = [
  robotsBlocksSitemap,
  robotsBlocksNews,
  robotsBlocksAll,
  robotsBlocksArticle,
  robotsInvalid,
  robotsNotListed,
];
