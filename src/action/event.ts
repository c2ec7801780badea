// What the event that started the workflow says about the commit and its pull request.
import { readFileSync } from "node:fs";

/** A pull request's number, or how to look it up. `head` is `owner:branch`. */
export type PullRequestLead = { number: number } | { commit: string; head?: string | undefined };

export interface Event {
  commit: string | undefined;
  pullRequest: PullRequestLead | undefined;
}

interface Payload {
  pull_request?: { number: number; head?: { sha: string } };
  issue?: { number: number; pull_request?: unknown };
  deployment?: { sha: string };
  workflow_run?: {
    head_sha: string;
    head_branch: string | null;
    head_repository?: { owner: { login: string } } | null;
  };
}

/** These run on a branch of their own or on the default one, whose commit says nothing about a pull request. */
const WITHOUT_PULL_REQUEST = ["schedule", "merge_group"];

export function readEvent(): Event {
  const { GITHUB_EVENT_NAME: name = "", GITHUB_EVENT_PATH: path, GITHUB_SHA: sha } = process.env;
  const {
    pull_request: pull,
    issue,
    deployment,
    workflow_run: run,
  } = (path ? JSON.parse(readFileSync(path, "utf8")) : {}) as Payload;
  const commit = pull?.head?.sha ?? run?.head_sha ?? deployment?.sha ?? sha;
  const number = pull?.number ?? (issue?.pull_request ? issue.number : undefined);
  if (number !== undefined) return { commit, pullRequest: { number } };
  if (!commit || WITHOUT_PULL_REQUEST.includes(name)) return { commit, pullRequest: undefined };
  // A fork's commit leads to no pull request, but its branch does.
  const head =
    run?.head_repository && run.head_branch ? `${run.head_repository.owner.login}:${run.head_branch}` : undefined;
  return { commit, pullRequest: { commit, head } };
}
