// How indexes lead to news sitemaps.
import { articleOriginOf, articlesOf, type Link, reachedFrom, type Site, type SiteFile } from "../model/site.js";
import type { Entry } from "../model/sitemap.js";
import { quotePath } from "../shared/text.js";
import { faultAt, type Origin, originOf, type Rule } from "./support/rule.js";

const listsOf = ({ indexes, robots }: Site): { origin: Origin; links: Link[] }[] => [
  ...indexes.map((index) => ({ origin: originOf(index), links: index.links })),
  ...robots.map((each) => ({ origin: each, links: each.links })),
];

const targetsOf = ({ links }: { links: Link[] }): SiteFile[] => links.map(({ target }) => target);

const sitemapUnreachable: Rule = {
  id: "sitemap-unreachable",
  severity: "error",
  basis: "Google",
  title: "A sitemap cannot be fetched",
  site(site, flag, { settings }) {
    const unreported = new Set(site.sitemaps.filter(({ failure }) => failure));
    for (const { origin, links } of listsOf(site)) {
      for (const { url, offset, target } of links) {
        if (!unreported.delete(target)) continue;
        const { source } = target.place;
        const readFrom = source === url ? "" : `, looked for at ${quotePath(source)},`;
        const listedOn = URL.parse(url)?.origin ?? "";
        const isMoved =
          target.place.origin !== undefined && ![target.place.origin, "", ...settings.site].includes(listedOn);
        const remedy = isMoved
          ? ' Only if the listed host serves this very deployment, and not production, add it to "allow-hosts".'
          : "";
        flag(origin, {
          element: "",
          offset,
          message: `The listed sitemap ${quotePath(url)}${readFrom} ${target.failure?.reason ?? ""}${remedy}`,
        });
      }
    }
    for (const { place, failure } of unreported)
      flag(place, { element: "", message: `${quotePath(place.source)} ${failure?.reason ?? ""}` });
  },
};

/** The news sitemaps that Google reaches, as it reads only one level of index. */
function reachedByGoogle({ indexes, robots }: Site): Set<SiteFile> {
  const inner = new Set(indexes.flatMap((index) => targetsOf(index).filter((target) => target !== index)));
  const submitted = [
    ...robots.flatMap(targetsOf),
    ...indexes.filter((index) => !inner.has(index) || index.roles.has("named")),
  ];
  return new Set([...submitted, ...submitted.flatMap(targetsOf)]);
}

const indexNested: Rule = {
  id: "index-nested",
  severity: "error",
  basis: "Google",
  title: "An index lists another index",
  site(site, flag) {
    if (!site.indexes.length) return;
    const articleOrigin = articleOriginOf(site.sitemaps);
    const reached = reachedByGoogle(site);
    const hidden = new Set(site.sitemaps.filter((sitemap) => !reached.has(sitemap)));
    for (const index of site.indexes) {
      for (const link of index.links) {
        const fault = { element: "sitemap", offset: link.offset };
        if (link.target === index) {
          // The same path on another host is another index.
          const isOwn = [index.place.origin, articleOrigin].includes(URL.parse(link.url)?.origin) || !articleOrigin;
          if (isOwn) flag(originOf(index), { ...fault, message: "The index lists itself. Remove this entry." });
        } else if (link.target.kind === "index" && hidden.size) {
          const [first] = [...reachedFrom([link])].filter((file) => hidden.delete(file));
          if (!first) continue;
          const message = `${quotePath(first.place.source)} is reached only through the inner index ${quotePath(link.url)}, and Google does not follow an index inside an index. List the news sitemap here or in robots.txt.`;
          flag(originOf(index), { ...fault, message });
        }
      }
    }
  },
};

const locDuplicate: Rule = {
  id: "loc-duplicate",
  severity: "warning",
  basis: "Ours",
  title: "An article is listed twice",
  site({ sitemaps, indexes }, flag) {
    const reported = new Set<Entry>();
    // Two sitemaps that share no index may be two builds of one site.
    for (const group of [...sitemaps.map((file) => [file]), ...indexes.map((index) => new Set(targetsOf(index)))]) {
      const firstIn = new Map<string, SiteFile>();
      for (const file of group) {
        for (const article of articlesOf(file)) {
          const { loc, address } = article;
          if (!loc || !address || reported.has(article)) continue;
          const url = address.origin + address.path;
          const first = firstIn.get(url);
          if (!first) firstIn.set(url, file);
          else {
            reported.add(article);
            const where = first === file ? "earlier in this file" : `in ${quotePath(first.place.source)}`;
            flag(originOf(file), faultAt(loc, article, `This URL is already listed ${where}. List each article once.`));
          }
        }
      }
    }
  },
};

export const LINK_RULES: Rule[] = [sitemapUnreachable, indexNested, locDuplicate];
