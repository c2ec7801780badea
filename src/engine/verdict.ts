// Pass, fail, or no verdict at all.
import type { Settings } from "../config/options.js";
import type { Doubt } from "../model/doubt.js";
import type { Cause, Report } from "../model/report.js";
import { checkedFilesOf, type SiteFile, testArticlesOf, wasRead } from "../model/site.js";
import type { Survey } from "../model/survey.js";
import { ruleOf } from "../rules/index.js";
import { LIMITS } from "../shared/limits.js";
import { digits } from "../shared/text.js";

/**
 * A file that was not checked to its end. Where a finding says why, `fail-on` and the rule's severity decide, as for
 * any finding. Past a limit they do not, since the rest of the file may hold anything.
 */
function doubtsAboutFile({ source, sitemap, failure }: SiteFile, reported: Set<string>): Doubt[] {
  if (failure) return reported.has(source) ? [] : [{ kind: "unreadable", source, failure }];
  if (sitemap?.surplusEntries)
    return [{ kind: "unfinished", source, why: `It has more than the limit of ${digits(LIMITS.entries)} entries.` }];
  const fault = sitemap?.kind === "unread" ? sitemap.fileFaults.at(-1) : undefined;
  const isDoubt = fault && (fault.rule === "file-too-large" || !reported.has(source));
  return isDoubt ? [{ kind: "unfinished", source, why: fault.message }] : [];
}

/** The doubts that only matter when nothing blocks, since a blocking finding would say the same. */
export function doubtsAboutFiles({ sites, faults }: Survey): Doubt[] {
  const reported = new Set(faults.filter(({ rule }) => ruleOf(rule).explainsUnread).map(({ about }) => about));
  return sites.flatMap((site) => {
    // A site that gave no news sitemap at all never passes, whatever its findings say.
    const hasNoNewsSitemap = site.sitemaps.every(({ kind }) => kind !== "news");
    return checkedFilesOf([site]).flatMap((file) => doubtsAboutFile(file, hasNoNewsSitemap ? new Set() : reported));
  });
}

/** Whoever gives `check-articles` a number wants no pass without a page. */
export function doubtsAboutPages({ pages }: Survey, settings: Settings): Doubt[] {
  const [first] = pages?.listed ?? [];
  if (!settings["check-articles"] || first?.state !== "walled" || pages?.listed.some(({ state }) => state !== "walled"))
    return [];
  return [{ kind: "no-page-read", url: first.article.loc.text, reason: first.reason }];
}

/** A file that could not be read may hold the test articles, and has a doubt or a finding of its own. */
export function doubtsAboutRehearsal({ sitemaps }: Survey, { isRehearsal, models }: Settings): Doubt[] {
  const isUntried = sitemaps.length > 0 && sitemaps.every((file) => wasRead(file) && !testArticlesOf(file).length);
  return isRehearsal && isUntried ? [{ kind: "no-test-article", models }] : [];
}

/** An ordinary sitemap stands for the news sitemap only where the site has dated pages, and none of them is recent. */
export function doubtsAboutQuietDay({ sitemaps, pages }: Survey): Doubt[] {
  return sitemaps.flatMap(({ source, needsQuietDay }): Doubt[] => {
    const editions = pages?.editions.filter(({ files }) => files.some((file) => file.source === source)) ?? [];
    const hasRecentArticles = editions.some(({ missing, uncovered }) => missing.length || uncovered.length);
    const isQuiet = editions.length > 0 && !hasRecentArticles;
    return needsQuietDay && !isQuiet ? [{ kind: "not-a-quiet-day", source, hasRecentArticles }] : [];
  });
}

export function resultOf(causes: Cause[], doubts: Doubt[]): Report["result"] {
  if (causes.some(({ blocks }) => blocks)) return "fail";
  return doubts.length ? "error" : "pass";
}
