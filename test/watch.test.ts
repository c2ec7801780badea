// The commit status and the issue.
import { describe, expect, test } from "vitest";
import { COMMIT, runAction, startGitHub } from "./support/action.js";
import { many } from "./support/sitemaps.js";

const sound = { "news.xml": many(2) };
const broken = { "news.xml": many(2, { title: null }) };
const STATUS = { "commit-status": "News" };
const repository = { default_branch: "main", full_name: "gazette/site" };

describe("the commit status", () => {
  test.each([
    ["pull_request", { pull_request: { number: 12, head: { sha: COMMIT } } }, 1],
    ["deployment_status", { deployment: { sha: COMMIT } }, 1],
    ["repository_dispatch", { client_payload: { git: { sha: COMMIT } } }, 1],
    ["status", { sha: COMMIT }, 1],
    ["check_run", { check_run: { head_sha: COMMIT } }, 1],
    ["check_suite", { check_suite: { head_sha: COMMIT } }, 1],
    [
      "workflow_run",
      {
        workflow_run: {
          head_sha: COMMIT,
          head_branch: "fix",
          head_repository: { ...repository, owner: { login: "gazette" } },
        },
      },
      1,
    ],
    ["merge_group", { merge_group: { head_sha: COMMIT } }, 0],
  ])("is set on the commit that %s names", async (event, payload, comments) => {
    const github = await startGitHub();
    await runAction(github, broken, STATUS, [event, payload], { GITHUB_RUN_ID: "9" });
    expect(github.statuses).toEqual([
      {
        sha: COMMIT,
        context: "News",
        state: "failure",
        description: "2 errors, from 1 cause, in 1 sitemap with 2 articles.",
        target_url: "https://github.com/gazette/site/actions/runs/9",
      },
    ]);
    expect(github.comments).toHaveLength(comments);
  });

  test.each([
    ["issue_comment", { issue: { number: 12, pull_request: {} } }],
    ["repository_dispatch", { client_payload: { git: { sha: "../issues" } } }],
  ])("is refused on %s without a commit", async (event, payload) => {
    const github = await startGitHub();
    const run = await runAction(github, sound, STATUS, [event, payload]);
    expect([run.outputs.result, github.statuses]).toEqual(["error", []]);
    expect(run.summary).toContain("commit-status");
  });

  test("that is refused names its permission, and the comment is still written", async () => {
    const github = await startGitHub(({ url }) => (url.includes("/statuses/") ? [403, { message: "No" }] : undefined));
    const run = await runAction(github, broken, STATUS);
    expect([run.annotations("warning"), github.comments.length]).toEqual([
      [expect.stringContaining("statuses: write")],
      1,
    ]);
  });
});

test("on issue_comment the report names the pull request's head", async () => {
  const run = await runAction(await startGitHub(), broken, {}, [
    "issue_comment",
    { issue: { number: 12, pull_request: {} } },
  ]);
  expect(run.summary).toContain(COMMIT.slice(0, 7));
});

test("a run for an older commit sets its status, and leaves the comment alone", async () => {
  const github = await startGitHub();
  github.pulls[2].head.sha = "newer";
  await runAction(github, broken, STATUS);
  expect([github.statuses.length, github.writes]).toEqual([1, []]);
});

describe("the issue", () => {
  const watch = (github, files, event = ["schedule", {}], env) =>
    runAction(github, files, { issue: "auto" }, event, env);

  test("opens once, speaks up only for a new cause, and closes itself", async () => {
    const github = await startGitHub();
    const worse = { "news.xml": many(2, { title: null, date: "soon" }) };
    for (const files of [sound, broken, { "news.xml": many(5, { title: null }) }, worse, worse, broken])
      await watch(github, files);
    expect(github.issues).toMatchObject([{ state: "open", remarks: [expect.stringContaining("`date-invalid`")] }]);
    await watch(github, sound);
    expect(github.issues).toMatchObject([{ state: "closed", body: expect.stringContaining("passed") }]);
  });

  test("is not doubled when a reply is lost", async () => {
    const github = await startGitHub(({ method, url }, proceed) =>
      method === "POST" && url.endsWith("/issues") ? proceed() && [502, {}] : undefined,
    );
    await watch(github, broken);
    expect(github.issues).toHaveLength(1);
  });

  test.each([
    ["workflow_dispatch", { repository }, "refs/heads/main", 1],
    ["workflow_dispatch", { repository }, "refs/heads/topic", 0],
    ["push", { repository }, "refs/heads/main", 0],
    ["status", { repository, sha: "abc", branches: [] }, "refs/heads/main", 0],
    [
      "repository_dispatch",
      { repository, client_payload: { git: { sha: "a".repeat(40), ref: "topic" } } },
      "refs/heads/main",
      0,
    ],
    [
      "repository_dispatch",
      { repository, client_payload: { git: { sha: "a".repeat(40), ref: "main" } } },
      "refs/heads/main",
      1,
    ],
    ["repository_dispatch", { client_payload: {} }, "refs/heads/main", 1],
    ["deployment_status", { repository, deployment: { sha: "abc", environment: "Production" } }, "", 1],
    ["deployment_status", { repository, deployment: { sha: "abc", ref: "main" } }, "", 1],
    ["deployment_status", { repository, deployment: { sha: "abc", environment: "Preview" } }, "", 0],
    ["check_run", { repository, check_run: { head_sha: "abc" } }, "refs/heads/main", 0],
    ["issue_comment", { repository, issue: { number: 3 } }, "refs/heads/main", 0],
  ])("is only for the default branch with no pull request: %s (%#)", async (event, payload, ref, count) => {
    const github = await startGitHub();
    await watch(github, broken, [event, payload], { GITHUB_REF: ref });
    expect(github.issues).toHaveLength(count);
  });
});
