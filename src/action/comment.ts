// Keeps one comment a pull request, found by its hidden marker and its author.
import { setTimeout as sleep } from "node:timers/promises";
import { context, getOctokit } from "@actions/github";
import { messageOf } from "../shared/errors.js";
import { shorten } from "../shared/text.js";
import type { PullRequestLead } from "./event.js";

export interface Comment {
  token: string | undefined;
  key: string;
  markdown: string;
  /** Otherwise only an existing comment is updated. */
  mayCreate: boolean;
}

type Octokit = ReturnType<typeof getOctokit>;

/** The fields of Octokit's RequestError. */
interface ApiError {
  status?: number;
  response?: { headers?: Record<string, string | undefined> };
}

const ATTEMPTS = 3;
const LONGEST_PAUSE_SECONDS = 20;
const REQUEST_TIMEOUT = 15_000;

/** Comments on open pull requests carry this, so it must never change. */
const markerFor = (key: string): string => `<!-- news-sitemap-gate:${encodeURIComponent(key)} -->`;

async function numbersOf(octokit: Octokit, lead: PullRequestLead): Promise<number[]> {
  if ("number" in lead) return [lead.number];
  const { repos, pulls } = octokit.rest;
  const query = { ...context.repo, per_page: 100 };
  const { data } = lead.head
    ? await pulls.list({ ...query, head: lead.head, state: "open" })
    : await repos.listPullRequestsAssociatedWithCommit({ ...query, commit_sha: lead.commit });
  return data.filter(({ state, head }) => state === "open" && head.sha === lead.commit).map(({ number }) => number);
}

/** REST's /user refuses the workflow's token. GraphQL may name an app without its suffix. */
async function ownLogin(octokit: Octokit): Promise<string> {
  const answer = await octokit.graphql<{ viewer: { login: string } }>("{ viewer { login } }");
  return answer.viewer.login;
}

async function writeComment(
  octokit: Octokit,
  issue_number: number,
  { key, markdown, mayCreate }: Comment,
): Promise<void> {
  const { issues } = octokit.rest;
  const marker = markerFor(key);
  const body = `${marker}\n${markdown}`;
  const all = await octokit.paginate(issues.listComments, { ...context.repo, issue_number, per_page: 100 });
  const marked = all.filter((comment) => comment.body?.startsWith(marker));
  const login = marked.length ? await ownLogin(octokit) : "";
  const own = marked.find(({ user }) => user?.login === login || user?.login === `${login}[bot]`);
  if (!own && mayCreate) await issues.createComment({ ...context.repo, issue_number, body });
  if (own && own.body?.trim() !== body.trim())
    await issues.updateComment({ ...context.repo, comment_id: own.id, body });
}

/** Seconds to wait before another try; undefined when none is worth it. */
function pauseAfter(error: unknown, attempt: number): number | undefined {
  const { status = 500, response } = error as ApiError;
  const asked = Number(response?.headers?.["retry-after"] ?? NaN);
  if (attempt === ATTEMPTS || asked > LONGEST_PAUSE_SECONDS) return undefined;
  return asked >= 0 ? asked : status >= 500 ? attempt / 2 : undefined;
}

function explain(error: unknown): string {
  const { status } = error as ApiError;
  const said = shorten(messageOf(error), 200);
  if ((status !== 403 && status !== 404) || /rate limit|locked/i.test(said)) return `GitHub answered: ${said}`;
  return `The token needs "pull-requests: write", which pull requests from forks and from Dependabot never get. The job summary has the same report, and "comment: never" silences this warning.`;
}

export async function postComment(comment: Comment, lead: PullRequestLead): Promise<void> {
  if (!comment.token) throw new Error('The input "github-token" is blank. Leave it out, or set "comment: never".');
  const octokit = getOctokit(comment.token);
  octokit.hook.before("request", (options) => {
    options.request = { ...options.request, signal: AbortSignal.timeout(REQUEST_TIMEOUT) };
  });
  // Octokit takes a list that was cut off for an empty one, which would lead to a second comment.
  octokit.hook.after("request", ({ data }, { method }) => {
    if (method === "GET" && !Array.isArray(data)) throw new Error("a list was cut off");
  });
  // Find and write are retried as one, because a reply that was lost may have created the comment.
  for (let attempt = 1; ; attempt++) {
    try {
      for (const number of await numbersOf(octokit, lead)) await writeComment(octokit, number, comment);
      return;
    } catch (error) {
      const pause = pauseAfter(error, attempt);
      if (pause === undefined) throw new Error(explain(error), { cause: error });
      await sleep(pause * 1000);
    }
  }
}

export async function changedFiles(token: string | undefined, lead: PullRequestLead): Promise<string[]> {
  const octokit = getOctokit(token ?? "");
  const [pull_number] = await numbersOf(octokit, lead);
  if (pull_number === undefined) return [];
  const files = await octokit.paginate(octokit.rest.pulls.listFiles, { ...context.repo, pull_number, per_page: 100 });
  return files.map(({ filename }) => filename);
}
