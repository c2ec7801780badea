// How indexes lead to news sitemaps.
import type { Deployment } from "../model/deployment.js";
import { articlesOf, type Link, listsOf, reachedFrom, type Site, type SiteFile, targetsOf } from "../model/site.js";
import type { Entry } from "../model/sitemap.js";
import { isSameSiteAsAny, originOf } from "../shared/hosts.js";
import { urlPathOf } from "../shared/paths.js";
import { type Message, quotePath, say } from "../shared/message.js";
import type { Rule } from "./support/rule.js";

/** What to do if the file was looked for in another place than the link names, and that place is the right one. */
function remedyFor({ url, target }: Link, { publicOrigin, kind }: Deployment, site: string[]): Message {
  const listedOn = originOf(url);
  if (kind === "folder" || !listedOn || target.source === url) return "";
  if (!isSameSiteAsAny(listedOn, [target.origin ?? listedOn, publicOrigin ?? [], site].flat()))
    return say` Only if the listed host serves this very deployment, and not production, add it to "allow-hosts".`;
  const isMoved = listedOn === target.origin && urlPathOf(url) !== target.path;
  return isMoved
    ? " Links are read from below the path that you named. If this is no preview, name the listed sitemap, or the site."
    : "";
}

const sitemapUnreachable: Rule = {
  id: "sitemap-unreachable",
  severity: "error",
  title: "A sitemap cannot be fetched",
  inBaseline: "never-known",
  explainsUnread: true,
  site(site, report, { settings }) {
    const unreported = new Set(site.sitemaps.filter(({ failure }) => failure));
    for (const list of listsOf(site)) {
      for (const link of list.links) {
        const { url, target } = link;
        if (!unreported.delete(target)) continue;
        const readFrom = target.source === url ? "" : say`, looked for at ${quotePath(target.source)},`;
        const remedy = remedyFor(link, site.deployment, settings.site);
        const message = say`The listed sitemap ${quotePath(url)}${readFrom} ${target.failure?.reason ?? ""}${remedy}`;
        report({ in: list, at: link, about: target.source, message });
      }
    }
    for (const file of unreported)
      report({ in: file, message: say`${quotePath(file.source)} ${file.failure?.reason ?? ""}` });
  },
};

/** The news sitemaps that Google reaches, as it reads only one level of index. */
function reachedByGoogle({ indexes, robots }: Site): Set<SiteFile> {
  const inner = new Set(indexes.flatMap((index) => targetsOf(index).filter((target) => target !== index)));
  const submitted = [
    ...robots.flatMap(targetsOf),
    ...indexes.filter((index) => !inner.has(index) || index.foundBy === "name"),
  ];
  return new Set([...submitted, ...submitted.flatMap(targetsOf)]);
}

const indexNested: Rule = {
  id: "index-nested",
  severity: "error",
  title: "An index lists another index",
  site(site, report) {
    if (!site.indexes.length) return;
    const articleOrigin = site.deployment.publicOrigin;
    const reached = reachedByGoogle(site);
    const hidden = new Set(site.sitemaps.filter((sitemap) => !reached.has(sitemap)));
    for (const index of site.indexes) {
      for (const link of index.links) {
        const fault = { element: "sitemap", at: link };
        if (link.target === index) {
          // The same path on another host is another index.
          const isOwn = [index.origin, articleOrigin].includes(URL.parse(link.url)?.origin) || !articleOrigin;
          if (isOwn) report({ in: index, ...fault, message: "The index lists itself. Remove this entry." });
        } else if (link.target.kind === "index" && hidden.size) {
          const [first] = [...reachedFrom([link])].filter((file) => hidden.delete(file));
          if (!first) continue;
          const message = say`${quotePath(first.source)} is reached only through the inner index ${quotePath(link.url)}, and Google does not follow an index inside an index. List the news sitemap here or in robots.txt.`;
          report({ in: index, ...fault, message });
        }
      }
    }
  },
};

const locDuplicate: Rule = {
  id: "loc-duplicate",
  severity: "warning",
  writtenIn: "generator",
  title: "An article is listed twice",
  site({ sitemaps, indexes }, report) {
    const reported = new Set<Entry>();
    // Two sitemaps that share no index may be two builds of one site.
    for (const group of [...sitemaps.map((file) => [file]), ...indexes.map((index) => new Set(targetsOf(index)))]) {
      const firstIn = new Map<string, SiteFile>();
      for (const file of group) {
        for (const article of articlesOf(file)) {
          const { address } = article;
          if (!address || reported.has(article)) continue;
          const url = address.origin + address.path;
          const first = firstIn.get(url);
          if (!first) firstIn.set(url, file);
          else {
            reported.add(article);
            const where = first === file ? "earlier in this file" : say`in ${quotePath(first.source)}`;
            report({
              in: file,
              at: article.loc,
              message: say`This URL is already listed ${where}. List each article once.`,
            });
          }
        }
      }
    }
  },
};

export const LINK_RULES: Rule[] = [sitemapUnreachable, indexNested, locDuplicate];
