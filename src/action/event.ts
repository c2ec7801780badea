// What the event that started the workflow says about the commit and its pull request.
import { readFileSync } from "node:fs";

/** A pull request's number, or how to look it up. `head` is `owner:branch`. */
export type PullRequestLead = { number: number } | { commit: string; head?: string | undefined };

export interface Event {
  name: string;
  /** Absent where the event does not name the commit that is checked. */
  commit: string | undefined;
  pullRequest: PullRequestLead | undefined;
  /** It is about the default branch, unless its commit turns out to be a pull request's. */
  isOnDefaultBranch: boolean;
}

interface Payload {
  repository?: { default_branch?: string; full_name?: string };
  pull_request?: { number: number; head?: { sha: string } };
  issue?: { number: number; pull_request?: unknown };
  deployment?: { sha: string; ref?: string; environment?: string; production_environment?: boolean };
  check_run?: { head_sha: string };
  check_suite?: { head_sha: string };
  merge_group?: { head_sha: string };
  workflow_run?: {
    head_sha: string;
    head_branch: string | null;
    head_repository?: { full_name?: string; owner: { login: string } } | null;
  };
  /** Of a `repository_dispatch` from Vercel. */
  client_payload?: { git?: { sha?: string; ref?: string }; environment?: string } | null;
  /** Of a `status`, as Netlify sets one. */
  sha?: string;
  branches?: { name: string; commit: { sha: string } }[];
}

/** For these, GITHUB_SHA and GITHUB_REF are the default branch's, whatever the event is about. */
const RUN_ON_DEFAULT_BRANCH = [
  "check_run",
  "check_suite",
  "issue_comment",
  "repository_dispatch",
  "status",
  "workflow_run",
];
const WITHOUT_PULL_REQUEST = ["schedule", "merge_group"];

function isOnDefaultBranch(name: string, payload: Payload): boolean {
  const { repository, workflow_run: run, client_payload: sent, deployment, sha, branches = [] } = payload;
  const main = repository?.default_branch;
  // Vercel deploys a commit, not a branch, and tells production by the environment's name alone.
  const isProduction =
    deployment?.production_environment === true || /^production\b/i.test((deployment ?? sent)?.environment ?? "");
  if (name === "schedule" || isProduction || (name === "repository_dispatch" && !sent?.git)) return true;
  if (main === undefined) return false;
  if (run) return run.head_branch === main && run.head_repository?.full_name === repository?.full_name;
  if (name === "status") return branches.some((branch) => branch.name === main && branch.commit.sha === sha);
  if ((deployment ?? sent?.git)?.ref === main) return true;
  return !RUN_ON_DEFAULT_BRANCH.includes(name) && process.env.GITHUB_REF === `refs/heads/${main}`;
}

export function readEvent(): Event {
  const { GITHUB_EVENT_NAME: name = "", GITHUB_EVENT_PATH: path, GITHUB_SHA: ownCommit } = process.env;
  const payload = (path ? JSON.parse(readFileSync(path, "utf8")) : {}) as Payload;
  const {
    pull_request: pull,
    issue,
    deployment,
    merge_group: group,
    workflow_run: run,
    client_payload: sent,
  } = payload;
  const named =
    pull?.head?.sha ??
    (run ?? group ?? payload.check_run ?? payload.check_suite)?.head_sha ??
    deployment?.sha ??
    payload.sha;
  // Whoever sends a dispatch chooses its payload.
  const dispatched = /^[\da-f]{40,64}$/.exec(String(sent?.git?.sha))?.[0];
  const commit = named ?? dispatched ?? (RUN_ON_DEFAULT_BRANCH.includes(name) ? undefined : ownCommit);

  const number = pull?.number ?? (issue?.pull_request ? issue.number : undefined);
  // A fork's commit leads to no pull request, but its branch does.
  const from = run?.head_repository;
  const isFork = from && from.full_name !== process.env.GITHUB_REPOSITORY;
  const head = isFork && run.head_branch ? `${from.owner.login}:${run.head_branch}` : undefined;
  const byCommit = commit && !WITHOUT_PULL_REQUEST.includes(name) ? { commit, head } : undefined;
  return {
    name,
    commit,
    pullRequest: number === undefined ? byCommit : { number },
    isOnDefaultBranch: number === undefined && isOnDefaultBranch(name, payload),
  };
}
