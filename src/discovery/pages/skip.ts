// Skips the pages whose answers, seen together, say nothing about their articles.
import type { Deployment } from "../../model/deployment.js";
import type { Page } from "../../model/page.js";
import { groupBy } from "../../shared/collections.js";
import type { Message } from "../../shared/message.js";

/** A site that is rendered in the browser sends one page for every URL. Only a `noindex` in it is about the article. */
export function skipAppShells(pages: readonly Page[]): Page[] {
  const stating = pages.filter(({ facts }) => facts && !facts.noindexMeta && (facts.canonical ?? facts.titles[0]));
  const alike = [...groupBy(stating, ({ facts }) => JSON.stringify(facts)).values()];
  const shells = new Set(alike.filter((group) => group.length > 1 && !group[0].facts?.published.flat()[0]).flat());
  const skipped = "is the same page as other articles get, so it is probably rendered in the browser.";
  return pages.map((page) => (shells.has(page) ? skip(page, skipped) : page));
}

const skip = ({ file, article, place, deployment }: Page, skipped: Message): Page => ({
  file,
  article,
  place,
  deployment,
  skipped,
});

/** The origin and the top folder of an article's URL. The home page has none. */
function sectionOf({ file, article: { address }, deployment: { base } }: Page): string | undefined {
  const path = address.path.slice(address.path.startsWith(base) ? base.length : 1);
  return path ? `${file.origin ?? ""} ${address.origin}/${/^[^/?]*(?=\/[^?])/.exec(path)?.[0] ?? ""}` : undefined;
}

/** Sitemaps are often built or served apart from their pages. So a page is missing only where others like it are there. */
export function skipUncertainFailures(pages: readonly Page[], withUnlisted: ReadonlySet<Deployment>): Page[] {
  const present = pages.filter((page) => (page.facts ?? page.redirect) && sectionOf(page));
  const sections = new Set(present.map(sectionOf));
  const withArticles = new Set(withUnlisted);
  for (const { deployment } of present) withArticles.delete(deployment);
  return pages.map((page) => {
    const { failure, deployment } = page;
    // Some firewalls answer 406 to a program that they do not know.
    if (failure?.status && (failure.status >= 500 || failure.status === 406)) return skip(page, failure.reason);
    const isCertain = !failure || sections.has(sectionOf(page)) || withArticles.has(deployment);
    return isCertain ? page : skip(page, "is not here, and no page like it is. It may be rendered elsewhere.");
  });
}
