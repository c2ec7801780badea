import type { Judged } from "./baseline.js";
import type { Settings } from "../config/options.js";
import type { Severity } from "../rules/support/rule.js";
import { articlesOf, type SiteFile, wasRead } from "../model/site.js";
import { middleOf } from "../shared/dates.js";
import type { Survey } from "./survey.js";
import { causesOf } from "../report/causes.js";
import type { Report, SitemapRow } from "../model/report.js";
import { verdictOn } from "./verdict.js";

function rowOf(file: SiteFile): SitemapRow {
  const articles = articlesOf(file);
  let newest = { at: -Infinity, text: undefined as string | undefined };
  let oldest = { ...newest, at: Infinity };
  for (const { published, date } of articles) {
    const at = published ? middleOf(published) : NaN;
    if (at > newest.at) newest = { at, text: date?.text };
    if (at < oldest.at) oldest = { at, text: date?.text };
  }
  return {
    source: file.place.source,
    read: wasRead(file),
    articles: articles.length,
    newest: newest.text,
    oldest: oldest.text,
  };
}

export const errorReport = (error: string, { now }: Settings): Report => ({
  version: 1,
  result: "error",
  error,
  now: new Date(now).toISOString(),
  counts: { articles: 0, errors: 0, warnings: 0, notices: 0 },
  notes: [],
  sitemaps: [],
  indexes: [],
  skipped: [],
  causes: [],
});

function baselineOf({ source, known, fixed }: Judged, settings: Settings): Report["baseline"] {
  const causes = causesOf(fixed, settings, false).map(({ rule, severity, element, title, count }) => ({
    rule,
    severity,
    element,
    title,
    count,
  }));
  return { source, known: known.length, fixed: causes };
}

export function buildReport(survey: Survey, judged: Judged | undefined, settings: Settings, engine: string): Report {
  const { sites, pages } = survey;
  const causes = [
    ...causesOf(judged?.fresh ?? survey.faults, settings, false),
    ...causesOf(judged?.known ?? [], settings, true),
  ];
  const skippedPages = (pages ?? []).flatMap(({ article, skipped }) =>
    skipped ? { source: article.loc.text, reason: skipped } : [],
  );
  const verdict = verdictOn(survey, causes, settings);
  const sitemaps = survey.sitemaps.map(rowOf);
  const total = (severity: Severity): number =>
    causes.reduce((sum, cause) => sum + (cause.severity === severity && !cause.known ? cause.count : 0), 0);
  return {
    version: 1,
    ...verdict,
    engine,
    now: new Date(settings.now).toISOString(),
    counts: {
      articles: sitemaps.reduce((sum, { articles }) => sum + articles, 0),
      errors: total("error"),
      warnings: total("warning"),
      notices: total("notice"),
    },
    notes: [
      // A deployment without a sitemap must not go unmentioned behind another one's failure.
      ...sites.flatMap(({ notes, obstacle }) =>
        obstacle && obstacle !== verdict.error ? [obstacle, ...notes] : notes,
      ),
      ...(judged?.notes ?? []),
    ],
    sitemaps,
    indexes: sites.flatMap(({ indexes }) => indexes.map(({ place }) => place.source)),
    skipped: [...sites.flatMap(({ skipped }) => skipped), ...skippedPages],
    causes,
    baseline: judged && baselineOf(judged, settings),
    pages: pages && { compared: pages.length - skippedPages.length, skipped: skippedPages.length },
  };
}
