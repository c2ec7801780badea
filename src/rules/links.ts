// How indexes lead to news sitemaps.
import { type Link, reachedFrom, type Site, type SiteFile } from "../site.js";
import { quotePath } from "../text.js";
import { type Origin, originOf, type Rule } from "./rule.js";

const listsOf = (site: Site): { origin: Origin; links: Link[] }[] =>
  site.indexes.map((index) => ({ origin: originOf(index), links: index.links }));

const sitemapUnreachable: Rule = {
  id: "sitemap-unreachable",
  severity: "error",
  basis: "Google",
  title: "A sitemap cannot be fetched",
  site(site, flag) {
    const unreported = new Set(site.sitemaps.filter(({ failure }) => failure));
    for (const { origin, links } of listsOf(site)) {
      for (const { url, offset, target } of links) {
        if (!unreported.delete(target)) continue;
        const { source } = target.place;
        const readFrom = source === url ? "" : `, looked for at ${quotePath(source)},`;
        flag(origin, {
          element: "",
          offset,
          message: `The listed sitemap ${quotePath(url)}${readFrom} ${target.failure?.reason ?? ""}`,
        });
      }
    }
    for (const { place, failure } of unreported)
      flag(place, { element: "", message: `${quotePath(place.source)} ${failure?.reason ?? ""}` });
  },
};

/** The news sitemaps that Google reaches, as it reads only one level of index. */
function reachedByGoogle({ indexes }: Site): Set<SiteFile> {
  const inner = new Set(
    indexes.flatMap((index) => index.links.map(({ target }) => target).filter((target) => target !== index)),
  );
  const outer = indexes.filter((index) => !inner.has(index) || index.roles.has("named"));
  return new Set(outer.flatMap(({ links }) => links.map(({ target }) => target)));
}

const indexNested: Rule = {
  id: "index-nested",
  severity: "error",
  basis: "Google",
  title: "An index lists another index",
  site(site, flag) {
    const reached = reachedByGoogle(site);
    const hidden = new Set(site.sitemaps.filter((sitemap) => !reached.has(sitemap)));
    for (const index of site.indexes) {
      for (const link of index.links) {
        const fault = { element: "sitemap", offset: link.offset };
        if (link.target === index)
          flag(originOf(index), { ...fault, message: "The index lists itself. Remove this entry." });
        else if (link.target.kind === "index" && hidden.size) {
          const [first] = [...reachedFrom([link])].filter((file) => hidden.delete(file));
          if (!first) continue;
          const message = `${quotePath(first.place.source)} is reached only through the inner index ${quotePath(link.url)}, and Google does not follow an index inside an index. List the news sitemap here or in robots.txt.`;
          flag(originOf(index), { ...fault, message });
        }
      }
    }
  },
};

export const LINK_RULES: Rule[] = [sitemapUnreachable, indexNested];
