// Calls GitHub's API with retries, explains its errors, and finds the comment or issue that the gate wrote before.
import { setTimeout as sleep } from "node:timers/promises";
import { getOctokit } from "@actions/github";
import { messageOf } from "../shared/errors.js";
import { shorten } from "../shared/text.js";

export type Octokit = ReturnType<typeof getOctokit>;

/** The fields of Octokit's RequestError. */
interface ApiError {
  status?: number;
  response?: { headers?: Record<string, string | undefined> };
}

const ATTEMPTS = 3;
const MAX_PAUSE_SECONDS = 20;
const REQUEST_TIMEOUT_MS = 15_000;

/** Seconds to wait before another try; undefined if a retry would not help. */
function pauseAfter(error: unknown, attempt: number): number | undefined {
  const { status = 500, response } = error as ApiError;
  const asked = Number(response?.headers?.["retry-after"] ?? NaN);
  if (attempt === ATTEMPTS || asked > MAX_PAUSE_SECONDS) return undefined;
  return asked >= 0 ? asked : status >= 500 ? attempt / 2 : undefined;
}

function explain(error: unknown, permission: string): string {
  const { status } = error as ApiError;
  const detail = shorten(messageOf(error), 200);
  if ((status !== 403 && status !== 404) || /rate limit|locked/i.test(detail)) return `GitHub answered: ${detail}`;
  return `The token needs "${permission}" in the workflow's permissions, which a pull request from a fork never gets. The job summary has the same report.`;
}

/** Find and write are retried as one, because a reply that was lost may have created what was asked for. */
export async function withGitHub<T>(
  token: string | undefined,
  permission: string,
  work: (octokit: Octokit) => Promise<T>,
): Promise<T> {
  if (!token) throw new Error('The input "github-token" is blank. Leave it out.');
  const octokit = getOctokit(token);
  octokit.hook.before("request", (options) => {
    options.request = { ...options.request, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) };
  });
  // Octokit takes a list that was cut off for an empty one, which would lead to a second comment.
  octokit.hook.after("request", ({ data }, { method }) => {
    if (method === "GET" && (typeof data !== "object" || !data)) throw new Error("an answer was cut off");
  });
  for (let attempt = 1; ; attempt++) {
    try {
      return await work(octokit);
    } catch (error) {
      const pause = pauseAfter(error, attempt);
      if (pause === undefined) throw new Error(explain(error, permission), { cause: error });
      await sleep(pause * 1000);
    }
  }
}

/** A comment or an issue. */
interface Post {
  body?: string | null | undefined;
  user: { login: string } | null;
}

/** A post's first line. If it changed, pull requests that have a comment would get a second one. */
export const markerOf = (key: string): string => `<!-- news-sitemap-gate:${encodeURIComponent(key)} -->`;

/** The gate's own post is recognised by its hidden marker and by its author. */
export async function findOwn<P extends Post>(octokit: Octokit, key: string, posts: P[]): Promise<P | undefined> {
  const marked = posts.filter((post) => post.body?.startsWith(markerOf(key)));
  if (!marked.length) return undefined;
  // GraphQL is used because REST's /user rejects the workflow's token. It may leave "[bot]" out of an app's name.
  const { viewer } = await octokit.graphql<{ viewer: { login: string } }>("{ viewer { login } }");
  return marked.find(({ user }) => user?.login === viewer.login || user?.login === `${viewer.login}[bot]`);
}
