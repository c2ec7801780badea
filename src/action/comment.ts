// The pull requests that a run concerns, and its comment on each.
import { context } from "@actions/github";
import type { PullRequestLead } from "./event.js";
import { keepOne, type Octokit } from "./github.js";

export interface PullRequest {
  number: number;
  state: string;
  /** Its newest commit, now. */
  head: { sha: string };
}

export async function pullRequestsOf(octokit: Octokit, lead: PullRequestLead): Promise<PullRequest[]> {
  const { repos, pulls } = octokit.rest;
  if ("number" in lead) return [(await pulls.get({ ...context.repo, pull_number: lead.number })).data];
  const query = { ...context.repo, per_page: 100 };
  const isItsOwn = ({ state, head }: PullRequest): boolean => state === "open" && head.sha === lead.commit;
  if (lead.head) return (await pulls.list({ ...query, head: lead.head, state: "open" })).data.filter(isItsOwn);
  const { data } = await repos.listPullRequestsAssociatedWithCommit({ ...query, commit_sha: lead.commit });
  // GitHub associates no pull request with a fork's commit.
  if (data.some(isItsOwn) || !lead.mayBeFromFork) return data.filter(isItsOwn);
  return (await octokit.paginate(pulls.list, { ...query, state: "open" })).filter(isItsOwn);
}

export async function changedFiles(octokit: Octokit, lead: PullRequestLead): Promise<string[]> {
  const [pull] = await pullRequestsOf(octokit, lead);
  const query = pull && { ...context.repo, pull_number: pull.number, per_page: 100 };
  return query ? (await octokit.paginate(octokit.rest.pulls.listFiles, query)).map(({ filename }) => filename) : [];
}

export interface Comment {
  key: string;
  markdown: string;
  /** The commit that was checked. */
  commit: string | undefined;
  /** Otherwise only an existing comment is updated. */
  mayCreate: boolean;
}

export async function writeComment(octokit: Octokit, lead: PullRequestLead, comment: Comment): Promise<void> {
  const { issues } = octokit.rest;
  const { key, markdown, commit, mayCreate } = comment;
  for (const { number: issue_number, head } of await pullRequestsOf(octokit, lead)) {
    // A run for an older commit can finish last.
    if (commit !== undefined && head.sha !== commit) continue;
    await keepOne(octokit, {
      key,
      markdown,
      all: await octokit.paginate(issues.listComments, { ...context.repo, issue_number, per_page: 100 }),
      create: mayCreate ? (body) => issues.createComment({ ...context.repo, issue_number, body }) : undefined,
      update: ({ id }, body) => issues.updateComment({ ...context.repo, comment_id: id, body }),
    });
  }
}
