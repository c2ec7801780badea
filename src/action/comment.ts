// Finds the pull requests that a run is about, and writes its comment on each.
import { context } from "@actions/github";
import type { PullRequestLookup } from "./event.js";
import { findOwn, markerOf, type Octokit } from "./github.js";

interface PullRequest {
  number: number;
  state: string;
  /** Its newest commit, which may be newer than the one that is checked. */
  head: { sha: string };
}

export async function findPullRequests(octokit: Octokit, lookup: PullRequestLookup): Promise<PullRequest[]> {
  const { repos, pulls } = octokit.rest;
  if ("number" in lookup) return [(await pulls.get({ ...context.repo, pull_number: lookup.number })).data];
  const query = { ...context.repo, per_page: 100 };
  const isOpenAtCommit = ({ state, head }: PullRequest): boolean => state === "open" && head.sha === lookup.commit;
  if (lookup.head)
    return (await pulls.list({ ...query, head: lookup.head, state: "open" })).data.filter(isOpenAtCommit);
  const { data } = await repos.listPullRequestsAssociatedWithCommit({ ...query, commit_sha: lookup.commit });
  // GitHub associates no pull request with a fork's commit.
  if (data.some(isOpenAtCommit) || !lookup.mayBeFromFork) return data.filter(isOpenAtCommit);
  return (await octokit.paginate(pulls.list, { ...query, state: "open" })).filter(isOpenAtCommit);
}

export interface Comment {
  key: string;
  markdown: string;
  /** The commit that was checked. */
  commit: string | undefined;
  /** If false, an existing comment is updated but no new one is created. */
  mayCreate: boolean;
}

export async function writeComment(octokit: Octokit, lookup: PullRequestLookup, comment: Comment): Promise<void> {
  const { issues } = octokit.rest;
  const { key, markdown, commit, mayCreate } = comment;
  const body = `${markerOf(key)}\n${markdown}`;
  for (const { number: issue_number, head } of await findPullRequests(octokit, lookup)) {
    // A run for an older commit can finish last, and must not overwrite the newer result.
    if (commit !== undefined && head.sha !== commit) continue;
    const pull = { ...context.repo, issue_number };
    const own = await findOwn(octokit, key, await octokit.paginate(issues.listComments, { ...pull, per_page: 100 }));
    if (!own && mayCreate) await issues.createComment({ ...pull, body });
    if (own && own.body?.trim() !== body.trim())
      await issues.updateComment({ ...context.repo, comment_id: own.id, body });
  }
}
