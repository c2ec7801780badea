// What the event that started the workflow says about the commit and its pull request.
import { readFileSync } from "node:fs";

/** A pull request's number, or how to look it up. `head` is `owner:branch`. */
export type PullRequestLookup =
  { number: number } | { commit: string; head: string | undefined; mayBeFromFork: boolean };

export interface Event {
  name: string;
  /** Absent where the event does not name the commit that is checked. */
  commit: string | undefined;
  pullRequest: PullRequestLookup | undefined;
  /** The event is about the default branch, unless the API shows that its commit is a pull request's head. */
  isOnDefaultBranch: boolean;
  /**
   * Set if the event is about another commit than GITHUB_SHA. `ref` is the expression that checks out the right
   * commit, and `wrongCommits` are those that a checkout without it may have.
   */
  otherCommit: { ref: string; wrongCommits: string[] } | undefined;
  /** The event is about a deployment and may lack its URL, so a blank `sitemaps` is an error. */
  needsTarget: boolean;
}

interface Payload {
  repository?: { default_branch?: string; full_name?: string };
  pull_request?: { number: number; head?: { sha: string }; base?: { sha: string } };
  issue?: { number: number; pull_request?: unknown };
  deployment?: { sha: string; ref?: string; environment?: string; production_environment?: boolean };
  check_run?: { head_sha: string };
  check_suite?: { head_sha: string };
  merge_group?: { head_sha: string };
  workflow_run?: {
    /** What started that run. */
    event?: string;
    head_sha: string;
    head_branch: string | null;
    head_repository?: { full_name?: string; owner: { login: string } } | null;
  };
  /** Of a `repository_dispatch` from Vercel. */
  client_payload?: { git?: { sha?: string; ref?: string }; environment?: string; url?: string | null } | null;
  /** Of a `status`, as Netlify sets one. */
  sha?: string;
  context?: string;
  target_url?: string | null;
  branches?: { name: string; commit: { sha: string } }[];
}

const WITHOUT_PULL_REQUEST = ["schedule", "merge_group"];
/** For these events, the commit is always in the repository itself. */
const NEVER_FROM_FORK = ["push", "workflow_dispatch"];

/** For each event whose default checkout may be of another commit, the `ref` that gets the right one. */
const CHECKOUT_REFS: Record<string, string> = {
  check_run: "github.event.check_run.head_sha",
  check_suite: "github.event.check_suite.head_sha",
  deployment: "github.event.deployment.sha",
  deployment_status: "github.event.deployment.sha",
  issue_comment: "format('refs/pull/{0}/head', github.event.issue.number)",
  pull_request_target: "github.event.pull_request.head.sha",
  repository_dispatch: "github.event.client_payload.git.sha",
  status: "github.event.sha",
  workflow_run: "github.event.workflow_run.head_sha",
};
/** For these, GITHUB_SHA and GITHUB_REF are the default branch's, whatever the event is about. */
const RUN_ON_DEFAULT_BRANCH = Object.keys(CHECKOUT_REFS).filter((name) => !name.startsWith("deployment"));

const followsRunOnDefaultBranch = ({ workflow_run: run, repository }: Payload): boolean =>
  repository?.default_branch !== undefined &&
  run?.head_branch === repository.default_branch &&
  run.head_repository?.full_name === repository.full_name;

/** In a `workflow_run`, the earlier run may name the default branch's commit although it was about another one. */
const hasUnknownCommit = (payload: Payload): boolean =>
  followsRunOnDefaultBranch(payload) && RUN_ON_DEFAULT_BRANCH.includes(payload.workflow_run?.event ?? "");

function isOnDefaultBranch(name: string, payload: Payload): boolean {
  const { repository, workflow_run: run, client_payload: dispatch, deployment, sha, branches = [] } = payload;
  const main = repository?.default_branch;
  // Vercel deploys a commit, not a branch, so only the environment's name shows that it is production.
  const environment = (deployment ?? dispatch)?.environment ?? "";
  const isProduction = deployment?.production_environment === true || /^production\b/i.test(environment);
  // The default branch can have a preview too.
  if (!isProduction && /\bpreview\b/i.test(payload.context ?? environment)) return false;
  if (name === "schedule" || isProduction || (name === "repository_dispatch" && !dispatch?.git)) return true;
  if (main === undefined) return false;
  // Nothing tells whether the run before it was about production or a preview.
  if (hasUnknownCommit(payload) || /^(?:deployment|pull_request)/.test(run?.event ?? "")) return false;
  if (run) return followsRunOnDefaultBranch(payload);
  if (name === "status") return branches.some((branch) => branch.name === main && branch.commit.sha === sha);
  if ((deployment ?? dispatch?.git)?.ref === main) return true;
  return !RUN_ON_DEFAULT_BRANCH.includes(name) && process.env.GITHUB_REF === `refs/heads/${main}`;
}

export function readEvent(): Event {
  const { GITHUB_EVENT_NAME: name = "", GITHUB_EVENT_PATH: path, GITHUB_SHA: ownCommit } = process.env;
  const payload = (path ? JSON.parse(readFileSync(path, "utf8")) : {}) as Payload;
  const { pull_request: pull, issue, deployment, workflow_run: run, client_payload: dispatch } = payload;
  const named =
    pull?.head?.sha ??
    (run ?? payload.merge_group ?? payload.check_run ?? payload.check_suite)?.head_sha ??
    deployment?.sha ??
    payload.sha;
  // The sender of a dispatch can put anything in its payload, so only a commit hash is accepted.
  const dispatched = /^[\da-f]{40,64}$/.exec(String(dispatch?.git?.sha))?.[0];
  const commit = hasUnknownCommit(payload)
    ? undefined
    : (named ?? dispatched ?? (RUN_ON_DEFAULT_BRANCH.includes(name) ? undefined : ownCommit));

  const number = pull?.number ?? (issue?.pull_request ? issue.number : undefined);
  // GitHub cannot find a fork's pull request by its commit, but can by its branch.
  const from = run?.head_repository;
  const isFork = from && from.full_name !== process.env.GITHUB_REPOSITORY;
  const head = isFork && run.head_branch ? `${from.owner.login}:${run.head_branch}` : undefined;
  const mayBeFromFork = !NEVER_FROM_FORK.includes(name);
  const byCommit = commit && !WITHOUT_PULL_REQUEST.includes(name) ? { commit, head, mayBeFromFork } : undefined;
  const ref = (commit ?? number) !== undefined && commit !== ownCommit ? CHECKOUT_REFS[name] : undefined;
  return {
    name,
    commit,
    pullRequest: number === undefined ? byCommit : { number },
    isOnDefaultBranch: number === undefined && isOnDefaultBranch(name, payload),
    otherCommit: ref ? { ref, wrongCommits: [ownCommit, pull?.base?.sha].flatMap((sha) => sha ?? []) } : undefined,
    needsTarget:
      name === "deployment_status" || [payload.target_url, dispatch?.url].some((url) => url === "" || url === null),
  };
}
