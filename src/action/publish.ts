// Everything that the Action does through GitHub's API, each with the permission that it needs.
import { context } from "@actions/github";
import type { Report } from "../model/report.js";
import { describeCounts } from "../report/phrases.js";
import { shorten } from "../shared/text.js";
import { type Comment, findPullRequests, writeComment } from "./comment.js";
import type { PullRequestLookup } from "./event.js";
import { withGitHub } from "./github.js";
import { updateIssue } from "./issue.js";

type Token = string | undefined;

const STATES = { pass: "success", fail: "failure", error: "error" } as const;
/** GitHub refuses a description over 140 characters. */
const DESCRIPTION_LENGTH = 139;

/** The pull request's newest commit. Undefined if there is no pull request, or the request fails. */
export const findHead = (token: Token, lookup: PullRequestLookup): Promise<string | undefined> =>
  withGitHub(token, "pull-requests: read", (octokit) => findPullRequests(octokit, lookup)).then(
    ([pull]) => pull?.head.sha,
    () => undefined,
  );

/** Undefined if the request fails. */
export const findChangedFiles = (token: Token, lookup: PullRequestLookup): Promise<string[] | undefined> =>
  withGitHub(token, "pull-requests: read", async (octokit) => {
    const [pull] = await findPullRequests(octokit, lookup);
    const query = pull && { ...context.repo, pull_number: pull.number, per_page: 100 };
    return query ? (await octokit.paginate(octokit.rest.pulls.listFiles, query)).map(({ filename }) => filename) : [];
  }).catch(() => undefined);

export const postComment = (token: Token, lookup: PullRequestLookup, comment: Comment): Promise<void> =>
  withGitHub(token, "pull-requests: write", (octokit) => writeComment(octokit, lookup, comment));

export const postIssue = (token: Token, report: Report, key: string, markdown: string): Promise<void> =>
  withGitHub(token, "issues: write", (octokit) => updateIssue(octokit, report, key, markdown));

export async function setStatus(token: Token, name: string, sha: string, report: Report): Promise<void> {
  const { serverUrl, runId, repo } = context;
  const description = report.result === "error" ? "No verdict. The job summary says why." : describeCounts(report);
  await withGitHub(token, "statuses: write", (octokit) =>
    octokit.rest.repos.createCommitStatus({
      ...repo,
      sha,
      context: name,
      state: STATES[report.result],
      description: shorten(description, DESCRIPTION_LENGTH),
      target_url: `${serverUrl}/${repo.owner}/${repo.repo}/actions/runs/${runId}`,
    }),
  );
}
