// Puts the report together.
import type { Settings } from "../config/options.js";
import type { Doubt } from "../model/doubt.js";
import type { Report, Severity, SitemapRow } from "../model/report.js";
import { articlesOf, type SiteFile, testArticlesOf, wasRead } from "../model/site.js";
import type { Comparison, Survey } from "../model/survey.js";
import { causesOf } from "../report/causes.js";
import { describeChecks } from "../report/checked.js";
import { googleNotes, googleRows } from "../report/google.js";
import { notesOn, optionNotes, repairNotes, unpublishedFileNotes } from "../report/notes.js";
import { blockedSources } from "../report/phrases.js";
import { uniqueBy } from "../shared/collections.js";
import { middleOf } from "../shared/dates.js";
import { type Message, plainText } from "../shared/message.js";
import { loadEngine } from "../sitemap/schema/engine.js";
import { looksForMissing } from "./pages.js";
import type { PreparedRun } from "./prepare.js";
import { doubtsAboutFiles, doubtsAboutPages, doubtsAboutQuietDay, doubtsAboutRehearsal, resultOf } from "./verdict.js";

function rowOf(file: SiteFile, before: SiteFile | undefined): SitemapRow {
  const articles = articlesOf(file);
  let newest = { at: -Infinity, text: undefined as string | undefined };
  let oldest = { ...newest, at: Infinity };
  for (const { published, date } of articles) {
    const at = published ? middleOf(published) : NaN;
    if (at > newest.at) newest = { at, text: date?.text };
    if (at < oldest.at) oldest = { at, text: date?.text };
  }
  return {
    source: file.source,
    read: wasRead(file),
    articles: articles.length,
    baseline: before && articlesOf(before).length,
    newest: newest.text,
    oldest: oldest.text,
  };
}

export const errorReport = (error: Message, { now }: Settings): Report => ({
  version: 1,
  result: "error",
  error,
  now: new Date(now).toISOString(),
  counts: { articles: 0, errors: 0, warnings: 0, notices: 0 },
  checked: { urls: false, completeness: false, escaping: false },
  checks: [],
  notes: [],
  sitemaps: [],
  indexes: [],
  skipped: [],
  causes: [],
});

function baselineOf({ source, fixed: faults }: Comparison, known: number, settings: Settings): Report["baseline"] {
  const causes = causesOf(faults, settings, false);
  const fixed = causes.map(({ rule, severity, element, title, count }) => ({ rule, severity, element, title, count }));
  return { source, known, fixed };
}

const describeDoubts = async (doubts: Doubt[]): Promise<Message[]> =>
  doubts.length ? uniqueBy(doubts.map((await import("../report/doubts.js")).describeDoubt), plainText) : [];

export async function buildReport(survey: Survey, { settings, workspace, ignorer }: PreparedRun): Promise<Report> {
  const { sites, faults, comparison } = survey;
  const pages = survey.pages?.listed;
  const fresh = faults.filter(({ isKnown }) => !isKnown);
  const known = faults.filter(({ isKnown }) => isKnown);
  const causes = [...causesOf(fresh, settings, false), ...causesOf(known, settings, true)];
  const skippedPages = (pages ?? []).flatMap((page) =>
    page.state === "walled" ? { source: page.article.loc.text, reason: page.reason } : [],
  );
  // Where no page was compared, the verdict says so. One example tells why, unless there are simply no built pages.
  const shownPages =
    skippedPages.length < (pages?.length ?? 0) ? skippedPages : skippedPages.slice(0, pages?.[0]?.place.origin ? 1 : 0);
  // No finding says the same as these, so they are shown beside a failure too.
  const ownDoubts = [...survey.doubts, ...doubtsAboutQuietDay(survey), ...doubtsAboutRehearsal(survey, settings)];
  const doubts = [...ownDoubts, ...doubtsAboutFiles(survey), ...doubtsAboutPages(survey, settings)];
  const result = resultOf(causes, doubts);
  const sentences = await describeDoubts(result === "fail" ? ownDoubts : doubts);
  const checked = new Set(survey.sitemaps.map(({ source }) => source));
  const skippedFiles = sites.flatMap((site) => site.skipped).filter(({ source }) => !checked.has(source));
  const sitemaps = survey.sitemaps.map((file) => rowOf(file, comparison?.versionOf(file.source)));
  const servers = [...sites, ...(comparison?.sites ?? [])].flatMap(({ deployment: { kind, root } }) =>
    kind === "server" ? new URL(root).origin : [],
  );
  const total = (severity: Severity): number =>
    causes.reduce((sum, cause) => sum + (cause.severity === severity && !cause.known ? cause.count : 0), 0);
  return {
    version: 1,
    result,
    error: result === "error" ? sentences.shift() : undefined,
    engine: (await loadEngine()).name,
    now: new Date(settings.now).toISOString(),
    counts: {
      articles: sitemaps.reduce((sum, { articles }) => sum + articles, 0),
      errors: total("error"),
      warnings: total("warning"),
      notices: total("notice"),
    },
    ...describeChecks(survey, settings, looksForMissing(settings)),
    notes: uniqueBy(
      [
        ...sentences,
        ...optionNotes(settings),
        ...sites.flatMap(notesOn),
        ...(settings.sitemaps.length ? [] : unpublishedFileNotes(sites, blockedSources(causes))),
        ...(comparison?.notes ?? []),
        ...(settings["search-console-token"] ? googleNotes(survey) : []),
        ...repairNotes(survey),
        ...ignorer.notes(workspace),
      ],
      plainText,
    ),
    sitemaps,
    indexes: [...new Set(sites.flatMap(({ indexes }) => indexes.map(({ source }) => source)))],
    servers: servers.length ? [...new Set(servers)] : undefined,
    skipped: uniqueBy([...skippedFiles, ...shownPages], ({ source }) => source),
    causes,
    baseline: comparison && baselineOf(comparison, known.length, settings),
    config: settings.configFile,
    ignored: settings.ignore.length ? ignorer.count : undefined,
    repairs: survey.repairs,
    rehearsal: settings.isRehearsal ? { listed: survey.sitemaps.flatMap(testArticlesOf).length } : undefined,
    pages: pages && { compared: pages.length - skippedPages.length, skipped: skippedPages.length },
    searchConsole: survey.google && googleRows(survey.google),
  };
}
