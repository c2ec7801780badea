import * as core from "@actions/core";
import { optionsOf } from "../config/options.js";
import { check } from "../engine/check.js";
import { readOptions, secretsIn } from "../engine/options.js";
import { printable } from "../report/escape.js";
import { type Links, renderMarkdown } from "../report/markdown.js";
import { renderServerLog, renderText } from "../report/text.js";
import { messageOf } from "../shared/errors.js";
import { tuneV8 } from "../sitemap/schema/v8.js";
import { annotate } from "./annotations.js";
import { pathInCheckout } from "./checkout.js";
import { readEvent } from "./event.js";
import { refusalOf } from "./refusal.js";

/** GitHub drops a summary over 1 MiB and refuses a comment over 65,536 characters. */
const SUMMARY_BUDGET = 1_000_000;
const COMMENT_BUDGET = 60_000;

/**
 * Links go to the rules page of the version that runs. There is no such link with `uses: ./`, nor on Enterprise Server,
 * where the Action may have come from that server or from github.com.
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

/** If a summary, comment, status or issue cannot be written, that is a warning and does not change the result. */
const warnAbout =
  (what: string, hint = "") =>
  (error: unknown): void =>
    core.warning(printable(`${what} was not written. ${messageOf(error)}${hint}`));

/** Octokit is large, so only a run that needs GitHub's API loads it. */
const loadApi = (): Promise<typeof import("./publish.js")> => import("./publish.js");

async function main(): Promise<void> {
  const inputs = new Set(optionsOf("action").map(([name]) => name));
  const workspace = process.env.GITHUB_WORKSPACE ?? process.cwd();
  const parsed = await readOptions((name) => (inputs.has(name) ? [core.getInput(name)] : []), workspace);
  const { settings } = parsed;
  for (const secret of secretsIn(settings)) core.setSecret(secret);
  const event = readEvent();
  const { pullRequest } = event;
  const { "github-token": token, "comment-key": key } = settings;
  const mayComment = settings.comment !== "never" && pullRequest;
  // An `issue_comment` event names no commit. The head is read before the check, because it may move during the check.
  const commit = event.commit ?? (mayComment ? await (await loadApi()).findHead(token, pullRequest) : undefined);
  let changed: Promise<string[] | undefined> | undefined;
  const changedFiles = async (): Promise<string[] | undefined> =>
    pullRequest ? (changed ??= loadApi().then((api) => api.findChangedFiles(token, pullRequest))) : [];

  const report = await check(
    { settings, refusal: parsed.refusal ?? refusalOf(settings, event, workspace) },
    {
      workspace,
      onServerLog: (lines) => core.info(renderServerLog(lines)),
      changedFiles: pullRequest && (async () => (await changedFiles()) ?? []),
    },
  );
  const { result, config, counts } = report;
  const { articles, errors, warnings } = counts;
  if (result !== "pass") process.exitCode = core.ExitCode.Failure;
  for (const [name, value] of Object.entries({ result, articles, errors, warnings })) core.setOutput(name, value);
  core.info(renderText(report));
  annotate(report);

  const markdown = (budget: number): string => renderMarkdown(report, { budget, commit, ...linksAt(commit) });
  await core.summary.addRaw(markdown(SUMMARY_BUDGET)).write().catch(warnAbout("The job summary"));
  const status = settings["commit-status"];
  if (status && event.commit)
    await (await loadApi()).setStatus(token, status, event.commit, report).catch(warnAbout("The commit status"));
  if (mayComment) {
    // A pull request that weakens the check through the configuration file gets a comment, even if it passes.
    const mayLoosen = async (): Promise<boolean> =>
      !!config?.loosened.length && ((await changedFiles())?.includes(pathInCheckout(config.source, workspace)) ?? true);
    const mayCreate =
      settings.comment === "always" || result !== "pass" || errors + warnings > 0 || (await mayLoosen());
    const comment = { key, markdown: markdown(COMMENT_BUDGET), commit, mayCreate };
    const onError = warnAbout("The pull request comment", ' "comment: never" silences this warning.');
    await (await loadApi()).postComment(token, pullRequest, comment).catch(onError);
  }
  if (settings.issue === "auto" && event.isOnDefaultBranch) {
    const { findHead, postIssue } = await loadApi();
    const isPullRequestHead = pullRequest && (await findHead(token, pullRequest));
    if (!isPullRequestHead) await postIssue(token, report, key, markdown(COMMENT_BUDGET)).catch(warnAbout("The issue"));
  }
}

tuneV8();
await main().catch((error: unknown) => core.setFailed(printable(messageOf(error))));
