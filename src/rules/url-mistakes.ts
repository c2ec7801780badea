// URLs that a program put together wrongly.
import type { FaultDetails } from "../model/fault.js";
import { childOf, type Entry } from "../model/sitemap.js";
import { rememberLast } from "../shared/collections.js";
import { namedOrigins } from "../shared/hosts.js";
import { LIMITS } from "../shared/limits.js";
import { type Misjoin, misjoinIn } from "../shared/misjoins.js";
import { quotePath, say } from "../shared/message.js";
import { findLeftoverEscape } from "./escaping.js";
import { robotsLinesToNews } from "./support/robots-lines.js";
import { eachValue, type Rule } from "./support/rule.js";
import { isHomePage, isPlainUrl, tidyUrl, describeUntidyUrl } from "./support/url-forms.js";

const FOLLOW_FROM_MISJOIN = [
  "loc-invalid",
  "loc-dev-host",
  "loc-wrong-origin",
  "loc-cross-origin",
  "loc-duplicate",
  "news-entries-alike",
  "loc-unescaped",
  "loc-untidy",
  "loc-out-of-scope",
  "robots-invalid",
];

const describeMisjoin = (url: string, { problem }: Misjoin): Pick<FaultDetails, "message" | "hides"> => ({
  message: say`The URL ${quotePath(url)} ${problem}. Join the site's origin and the path once, with one slash between them.`,
  hides: [{ rules: FOLLOW_FROM_MISJOIN }],
});

const MOST_ORIGINS = 8;

/** The first few origins of a file that are valid. They tell where the host ends in a URL that is not. */
function validOriginsOf(entries: Entry[]): string[] {
  const origins = new Set(entries.flatMap(({ address }) => address?.origin ?? []));
  return [...origins]
    .slice(0, LIMITS.articles)
    .filter((origin) => origin.includes(".") && !misjoinIn(origin))
    .slice(0, MOST_ORIGINS);
}

const locMisjoined: Rule = {
  id: "loc-misjoined",
  severity: "error",
  writtenIn: "content",
  title: "A URL was put together wrongly",
  file({ entries, entryElements }, report, { settings, file }) {
    const given = [...namedOrigins(settings), file.origin, file.servedFrom?.origin];
    const isValid = rememberLast((origin) => !misjoinIn(origin, given));
    let known: (string | undefined)[] | undefined;
    entries.forEach(({ label, address }, index) => {
      if (!label || (address && isPlainUrl(label) && isValid(address.origin)) || !misjoinIn(label, given)) return;
      known ??= [...given, ...validOriginsOf(entries)];
      const misjoin = misjoinIn(label, known);
      const repair = misjoin?.isCertain ? misjoin.meant : undefined;
      if (misjoin) report({ at: childOf(entryElements[index], "loc"), ...describeMisjoin(label, misjoin), repair });
    });
  },
  site(site, report) {
    for (const { robots, link } of robotsLinesToNews(site)) {
      const { misjoined } = link;
      if (!misjoined) continue;
      const suggestion = misjoined.isCertain ? misjoined.meant : undefined;
      report({ in: robots, at: link, element: "Sitemap", ...describeMisjoin(misjoined.url, misjoined), suggestion });
    }
  },
};

const locUntidy: Rule = {
  id: "loc-untidy",
  severity: "warning",
  writtenIn: "content",
  title: "A URL is probably not the article's own",
  file: eachValue(["loc"], (url, { news, address }) => {
    if (!news || !address || isPlainUrl(url)) return undefined;
    const problem = isHomePage(url) ? "is the home page" : describeUntidyUrl(url);
    if (!problem) return undefined;
    const message = say`The URL ${quotePath(url)} ${problem}. Google wants the article's canonical URL.`;
    // Where "&" is still "&amp;", it is not known where a parameter ends.
    return { message, repair: isHomePage(tidyUrl(url)) || findLeftoverEscape(url) ? undefined : tidyUrl(url) };
  }),
};

export const URL_MISTAKE_RULES: Rule[] = [locMisjoined, locUntidy];
