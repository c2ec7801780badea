import * as core from "@actions/core";
import { check, readOptions, secretsIn } from "../engine/check.js";
import { messageOf } from "../shared/errors.js";
import { optionsOf } from "../config/options.js";
import { printable } from "../report/escape.js";
import { type Links, renderMarkdown } from "../report/markdown.js";
import type { Report } from "../model/report.js";
import { renderServerLog, renderText } from "../report/text.js";
import { annotate } from "./annotations.js";
import { readEvent } from "./event.js";

/** GitHub drops a summary over 1 MiB and refuses a comment over 65,536 characters. */
const SUMMARY_BUDGET = 1_000_000;
const COMMENT_BUDGET = 60_000;

/**
 * The rules page is that of the very version that runs. With `uses: ./` there is none, and on Enterprise Server the
 * Action may have come from that server or from github.com.
 */
function linksAt(commit: string | undefined): Links {
  const {
    GITHUB_SERVER_URL: server,
    GITHUB_REPOSITORY: repository,
    GITHUB_ACTION_REPOSITORY: action,
    GITHUB_ACTION_REF: ref,
  } = process.env;
  return {
    rulesPage:
      server === "https://github.com" && action && ref ? `${server}/${action}/blob/${ref}/docs/rules.md` : undefined,
    files: server && repository && commit && `${server}/${repository}/blob/${commit}`,
  };
}

function setOutputs({ result, counts: { articles, errors, warnings } }: Report): void {
  for (const [name, value] of Object.entries({ result, articles, errors, warnings })) core.setOutput(name, value);
}

/** Failing to tell people changes no verdict. */
const warnAbout =
  (what: string) =>
  (error: unknown): void =>
    core.warning(printable(`${what} was not written. ${messageOf(error)}`));

async function main(): Promise<void> {
  const inputs = new Set(optionsOf("action").map(([name]) => name));
  const parsed = readOptions((name) => (inputs.has(name) ? [core.getInput(name)] : []));
  const { settings } = parsed;
  for (const secret of secretsIn(settings)) core.setSecret(secret);
  const event = readEvent();
  const { pullRequest } = event;
  const report = await check(parsed, {
    workspace: process.env.GITHUB_WORKSPACE ?? process.cwd(),
    onServerLog: (lines) => core.info(renderServerLog(lines)),
    changedFiles: async () =>
      pullRequest
        ? (await import("./comment.js")).changedFiles(settings["github-token"], pullRequest).catch(() => [])
        : [],
  });
  if (report.result !== "pass") process.exitCode = core.ExitCode.Failure;
  setOutputs(report);
  core.info(renderText(report, false));
  annotate(report);

  const markdown = (budget: number): string =>
    renderMarkdown(report, { budget, commit: event.commit, ...linksAt(event.commit) });
  await core.summary.addRaw(markdown(SUMMARY_BUDGET)).write().catch(warnAbout("The job summary"));
  if (settings.comment === "never" || !event.pullRequest) return;
  const { postComment } = await import("./comment.js");
  const mayCreate =
    settings.comment === "always" || report.result !== "pass" || report.counts.errors + report.counts.warnings > 0;
  const comment = {
    token: settings["github-token"],
    key: settings["comment-key"],
    markdown: markdown(COMMENT_BUDGET),
    mayCreate,
  };
  await postComment(comment, event.pullRequest).catch(warnAbout("The pull request comment"));
}

await main().catch((error: unknown) => core.setFailed(printable(messageOf(error))));
