// All that the Action asks of GitHub's API or tells it. Only a run that has something to say loads this.
import { context } from "@actions/github";
import type { Settings } from "../config/options.js";
import type { Report } from "../model/report.js";
import { tally } from "../report/phrases.js";
import { shorten } from "../shared/text.js";
import { changedFiles, type Comment, pullRequestsOf, writeComment } from "./comment.js";
import type { PullRequestLead } from "./event.js";
import { type Octokit, withGitHub } from "./github.js";
import { keepIssue } from "./issue.js";

const STATES = { pass: "success", fail: "failure", error: "error" } as const;
/** GitHub refuses a description over 140 characters. */
const DESCRIPTION_LENGTH = 139;

export class Publisher {
  constructor(private readonly settings: Settings) {}

  async headOf(lead: PullRequestLead): Promise<string | undefined> {
    return (await this.ask("pull-requests: read", (octokit) => pullRequestsOf(octokit, lead)))[0]?.head.sha;
  }

  changedFiles(lead: PullRequestLead): Promise<string[]> {
    return this.ask("pull-requests: read", (octokit) => changedFiles(octokit, lead));
  }

  comment(lead: PullRequestLead, comment: Comment): Promise<void> {
    return this.ask("pull-requests: write", (octokit) => writeComment(octokit, lead, comment));
  }

  async status(name: string, sha: string, report: Report): Promise<void> {
    const { serverUrl, runId, repo } = context;
    const description = report.result === "error" ? "No verdict. The job summary says why." : tally(report);
    await this.ask("statuses: write", (octokit) =>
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

  /** Not for a commit that is some pull request's head. */
  async issue(report: Report, markdown: string, lead: PullRequestLead | undefined): Promise<void> {
    if (lead && (await this.headOf(lead).catch(() => undefined))) return;
    await this.ask("issues: write", (octokit) => keepIssue(octokit, report, this.settings["comment-key"], markdown));
  }

  private ask<T>(permission: string, work: (octokit: Octokit) => Promise<T>): Promise<T> {
    return withGitHub(this.settings["github-token"], permission, work);
  }
}
