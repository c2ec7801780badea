// What Search Console reports about the published sitemaps.
import { mayHaveBeenEmpty, type Submission } from "../model/google.js";
import { momentOf, NEWS_WINDOW } from "../shared/dates.js";
import { quote, quotePath, say } from "../shared/message.js";
import { duration, plural } from "../shared/text.js";
import { rootOf, type Rule } from "./support/rule.js";

const sitemapErrors: Rule = {
  id: "google-sitemap-errors",
  severity: "error",
  title: "Google reports errors in the sitemap",
  google({ sitemaps }, report) {
    for (const { file, property, submission } of sitemaps) {
      if (!submission?.errors || submission.isShared || mayHaveBeenEmpty(file, submission)) continue;
      const message = say`Google found ${plural(submission.errors, "error")} when it last read the sitemap. The Sitemaps report of ${quotePath(property)} in Search Console names each.`;
      report({ in: file, at: rootOf(file), message });
    }
  },
};

function describeDelay({ lastDownloaded, lastSubmitted, isPending }: Submission, now: number): string | undefined {
  const ageOf = (date = ""): number => now - (momentOf(date)?.latest ?? -Infinity);
  // A submission that waits its turn gets the same margin.
  if (ageOf(lastDownloaded) <= NEWS_WINDOW) return undefined;
  if ((isPending || !lastDownloaded) && ageOf(lastSubmitted) <= NEWS_WINDOW) return undefined;
  return lastDownloaded ? `last read it ${duration(ageOf(lastDownloaded))} ago` : "has not read it";
}

const sitemapUnread: Rule = {
  id: "google-sitemap-unread",
  severity: "warning",
  title: "Google is not known to read the sitemap",
  google({ sitemaps }, report, { settings }) {
    for (const { file, property, submission } of sitemaps) {
      const delay = submission && describeDelay(submission, settings.now);
      if (submission && !delay) continue;
      const how = submission?.index ? say` through ${quotePath(submission.index)}` : "";
      const message = delay
        ? say`The sitemap is submitted${how}, but Google ${delay}. Look for a failed fetch in Search Console, and submit the sitemap again.`
        : say`The sitemap is not submitted to ${quotePath(property)}, by itself or in an index. Submit it in Search Console's Sitemaps report.`;
      report({ in: file, at: rootOf(file), message });
    }
  },
};

const articleNotIndexed: Rule = {
  id: "google-article-not-indexed",
  severity: "warning",
  title: "Google has not indexed an article",
  google({ inspections }, report) {
    for (const { file, article, isIndexed, state } of inspections) {
      if (isIndexed) continue;
      const message = say`The article is not in Google's index${state ? say`: ${quote(state)}` : ""}. Inspect its URL in Search Console to learn more.`;
      report({ in: file, at: article.loc, message });
    }
  },
};

const unavailable: Rule = {
  id: "google-unavailable",
  severity: "warning",
  title: "Search Console gave no full answer",
  google({ problem }, report) {
    if (problem) report({ in: { source: problem.file.source }, message: problem.message });
  },
};

export const GOOGLE_RULES: Rule[] = [sitemapErrors, sitemapUnread, articleNotIndexed, unavailable];
