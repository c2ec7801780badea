// Each doubt as a sentence, with the one line that settles it.
import type { Doubt, NextRule, NothingFound } from "../model/doubt.js";
import { isLoopback, isUrl } from "../shared/hosts.js";
import { LIMITS } from "../shared/limits.js";
import { list, type Message, quote, quotePath, say } from "../shared/message.js";
import { digits, plural } from "../shared/text.js";
import { addStart, adviceOn, adviceOnOtherApps, ANY_START } from "./advice.js";

/** What was there in place of a news sitemap. */
function describeFiles({ failed, ordinary, falseIndex }: NothingFound): Message | undefined {
  if (failed?.failure) return say`${quotePath(failed.source)} ${failed.failure.reason}`;
  if (falseIndex)
    return say`${quotePath(falseIndex.source)} lists ${quotePath(falseIndex.listedAsPage ?? "")} as a page. A list of sitemaps must be a <sitemapindex>, and not a <urlset>.`;
  const more = ordinary.length > 3 ? `, and ${digits(ordinary.length - 3)} more` : "";
  return ordinary.length
    ? say`There are only sitemaps with no news tags (<news:news>): ${list(ordinary.slice(0, 3).map(quotePath))}${more}.`
    : undefined;
}

function nothingFound(doubt: NothingFound): Message {
  const { target, templates, listedUrl, generators = [] } = doubt;
  const files = describeFiles(doubt);
  if (isUrl(target)) {
    let why = say`Neither robots.txt nor the usual paths lead to one. Name its URL in "sitemaps".`;
    const { origin, hostname, pathname } = new URL(target);
    if (pathname !== "/")
      why = say`${why} If this is an article or a section, name the site instead: ${quotePath(origin)}.`;
    else if (isLoopback(hostname))
      why = say`${why} With "start", name its path, or the site's base path, such as "/daily/".`;
    return say`No news sitemap found at ${quotePath(target)}. ${files ?? why}`;
  }
  const besides = templates.length ? `, only ${plural(templates.length, "unrendered template")}` : "";
  const nothing = say`No news sitemap found in ${target === "." ? "the workspace" : quotePath(target)}${besides}.${files ? say` ${files}` : ""}`;
  const [generator, ...others] = generators;
  const also = others.slice(0, 3).map(({ source }) => quotePath(source));
  if (generator) {
    const otherApps = others.filter(
      ({ kind, home }) => generator.needsServer && kind === "route" && home !== generator.home,
    );
    return say`${nothing} ${adviceOn(generator, listedUrl)}${adviceOnOtherApps([], otherApps)}${also.length ? say` See also ${list(also)}.` : ""}`;
  }
  if (templates.length)
    return say`${nothing} Run the build that renders ${quotePath(templates[0] ?? "")} before the check.`;
  const listed = listedUrl ? say` The site lists ${quotePath(listedUrl)}.` : "";
  return say`${nothing}${listed} If a build writes it, run that first, or name the file in "sitemaps". If a server does, name a deployed URL there, or ${ANY_START}`;
}

function describeNextRule(rule: NextRule): Message {
  if (rule.kind === "unknown")
    return "The manifests of the Next.js build cannot be read, or a pattern in them is broken or too slow";
  if (rule.kind === "middleware")
    return say`Next.js runs middleware (a proxy) before it answers ${quotePath(rule.url)}`;
  return say`Next.js has a ${rule.kind} from ${quotePath(rule.from)} to ${quotePath(rule.to)}`;
}

function whyNoTestArticle(models: string[] | undefined): Message {
  const query = "it must find an article that is two hours old, and its filters, such as a category, must let it in";
  const load = say`the command must load the JSON at ${quote("$NEWS_SITEMAP_ARTICLES")}`;
  if (!models) return `Look at the query: ${query}.`;
  if (!models.length)
    return say`The gate wrote no content files, because it found no published Markdown or MDX file with a headline and a date to copy. For articles in HTML, JSON, JavaScript, a CMS or a database, ${load}.`;
  return say`The gate wrote them as copies of ${list(models.map(quotePath), " and ")}. If the news comes from such files, the command must build the sitemap. If it does, look at the query: ${query}. If the news comes from elsewhere, ${load}.`;
}

export function describeDoubt(doubt: Doubt): Message {
  switch (doubt.kind) {
    case "nothing-found":
      return nothingFound(doubt);
    case "not-a-quiet-day": {
      const why = doubt.hasRecentArticles
        ? "the site has recent articles. Check the code that writes the news tags."
        : say`no dated page or feed was read to show that this is a day without news. If it is the news sitemap, name it in "sitemaps".`;
      return say`No news sitemap found. ${quotePath(doubt.source)} has no news tags (<news:news>), and ${why}`;
    }
    case "unreadable":
      return say`${quotePath(doubt.source)} ${doubt.failure.reason}`;
    case "unfinished":
      return say`${quotePath(doubt.source)} was not read to its end. ${doubt.why}`;
    case "other-host":
      return say`Google is sent to ${quotePath(doubt.url)}, on another host, and ${quotePath(doubt.source)} may not be that file. Correct the link, or if it is right, name the sitemaps to check in "sitemaps".`;
    case "other-path":
      return say`An index sends Google to ${quotePath(doubt.url)}, which is above it and is not the file checked, ${quotePath(doubt.source)}. Correct the link, or name the sitemap to check in "sitemaps".`;
    case "redirected":
      return say`${quotePath(doubt.url)} is listed, but only redirects to ${quotePath(doubt.source)}, which is listed too. Restore that sitemap, or take it off the list.`;
    case "unrendered":
      return say`${quotePath(doubt.url)} is listed, but ${quotePath(doubt.source)} is a template and no build has its output. Run the check after the build, or add the template to "exclude".`;
    case "unchecked-route": {
      const { route, leftover, otherOutputs, otherRoutes } = doubt;
      const instead = leftover
        ? say` If ${quotePath(leftover)} is the file that your site serves, name it in "sitemaps".`
        : "";
      return say`A route's news sitemap was not checked. ${adviceOn(route)}${adviceOnOtherApps(otherOutputs, otherRoutes)}${instead}`;
    }
    case "route-without-sitemap":
      return say`${quotePath(doubt.route.source)} should serve a news sitemap, but on the started server ${quotePath(doubt.route.urlPath ?? "")} ${doubt.answer} If it is served at another path, name the sitemaps to check in ${quote("sitemaps")}. If it is not in use, add it to ${quote("exclude")}.`;
    case "next-rule": {
      const { rule, source, isPresent, start, otherOutputs } = doubt;
      const what = isPresent
        ? say`Google may not get ${quotePath(source)} as it is`
        : "only the server can tell what Google gets";
      const instead = isPresent ? say` If that is the file that your site serves, name it in "sitemaps".` : "";
      return say`${describeNextRule(rule)}, so ${what}. To have the gate run the server, ${addStart(start)}.${adviceOnOtherApps(otherOutputs, [])}${instead}`;
    }
    case "no-test-article":
      return say`No test article is in the news sitemap, so the rehearsal tried nothing. ${whyNoTestArticle(doubt.models)}`;
    case "no-page-read":
      return say`${quote("check-articles")} asks for pages to be compared, and none could be read. ${quotePath(doubt.url)} ${doubt.reason}`;
    case "fetch-limit":
      return say`News sitemaps were still turning up at ${quotePath(doubt.target)} at the limit of ${digits(LIMITS.fetches)} files, of which ${LIMITS.otherFetches} without "news" in the path, and ${digits(doubt.unexamined)} were not examined. Name the current ones in "sitemaps".`;
  }
}
