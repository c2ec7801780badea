// The commit status and the issue.
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { COMMIT, runAction, startGitHub } from "./support/action.js";
import { checkoutWith, folderWith } from "./support/gate.js";
import { listen } from "./support/server.js";
import { many } from "./support/sitemaps.js";

const sound = { "news.xml": many(2) };
const broken = { "news.xml": many(2, { title: null }) };
const STATUS = { "commit-status": "News" };
const repository = { default_branch: "main", full_name: "gazette/site" };
const following = (event) => ({
  repository,
  workflow_run: { event, head_sha: "abc", head_branch: "main", head_repository: repository },
});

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
    await runAction(github, broken, { ...STATUS, sitemaps: "." }, [event, payload], { GITHUB_RUN_ID: "9" });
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
    ["workflow_run", following("repository_dispatch")],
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

describe("a checkout of the run's own commit", () => {
  function committed(files) {
    const cwd = checkoutWith(files);
    const git = (...args) => execFileSync("git", args, { cwd, encoding: "utf8" }).trim();
    git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", cwd);
    return { cwd, env: { GITHUB_SHA: git("rev-parse", "HEAD") } };
  }
  const pull = { pull_request: { number: 12, head: { sha: COMMIT } } };
  const TARGET = ["pull_request_target", pull];
  const files = { "public/news.xml": many(2), "dist/news.xml": many(2) };

  test.each([
    [...TARGET, "github.event.pull_request.head.sha"],
    ["workflow_run", { workflow_run: { head_sha: COMMIT } }, "github.event.workflow_run.head_sha"],
    ["status", { sha: COMMIT }, "github.event.sha"],
    ["repository_dispatch", { client_payload: { git: { sha: COMMIT } } }, "github.event.client_payload.git.sha"],
    ["check_run", { check_run: { head_sha: COMMIT } }, "github.event.check_run.head_sha"],
    ["check_suite", { check_suite: { head_sha: COMMIT } }, "github.event.check_suite.head_sha"],
    ["issue_comment", { issue: { number: 12, pull_request: {} } }, "format('refs/pull/{0}/head'"],
  ])("gives no verdict on %s", async (event, payload, ref) => {
    const { cwd, env } = committed(sound);
    const run = await runAction(await startGitHub(), cwd, {}, [event, payload], env);
    expect([run.code, run.outputs.result]).toEqual([1, "error"]);
    expect(run.stdout).toContain(`ref: \${{ ${ref}`);
  });

  test.each([
    [{ sitemaps: "public" }, "error"],
    [{ sitemaps: "public/*.xml" }, "error"],
    [{ sitemaps: "dist\npublic/news.xml" }, "error"],
    [{ sitemaps: "dist", start: "exit 1" }, "error"],
    [{ sitemaps: "dist" }, "success"],
    [{ sitemaps: "dist/*.xml" }, "success"],
  ])("with %j sets the status %s", async (inputs, state) => {
    const [github, { cwd, env }] = [await startGitHub(), committed(files)];
    const run = await runAction(github, cwd, { ...STATUS, ...inputs }, TARGET, env);
    expect([github.statuses[0].state, run.stdout.includes("ref: ")]).toEqual([state, state === "error"]);
  });

  test("does not matter to a URL, on a pull request's merge commit, or when the event names it", async () => {
    const [github, { cwd, env }] = [await startGitHub(), committed(sound)];
    const site = await listen(({ url }, response) => response.writeHead(url === "/news.xml" ? 200 : 404).end(many(2)));
    const inputs = { sitemaps: `${site.origin}/news.xml`, site: "https://gazette.invalid", "fail-on": "never" };
    const runs = [
      await runAction(github, cwd, inputs, TARGET, env),
      await runAction(github, cwd, {}, ["pull_request", pull], env),
      await runAction(github, cwd, {}, ["status", { sha: env.GITHUB_SHA }], env),
    ];
    expect(runs.map(({ outputs }) => outputs.result)).toEqual(["pass", "pass", "pass"]);
  });

  test.each([
    [{}, "error"],
    [{ sitemaps: "base" }, "error"],
    [{ sitemaps: "head" }, "pass"],
    [{ baseline: "base" }, "pass"],
  ])("in base/, beside head/, with %j gives %s", async (inputs, result) => {
    const [workspace, base, head] = [folderWith(), committed(sound), committed(sound)];
    for (const [name, { cwd }] of Object.entries({ base, head }))
      cpSync(cwd, join(workspace, name), { recursive: true });
    const event = ["status", { sha: head.env.GITHUB_SHA }];
    const run = await runAction(await startGitHub(), workspace, inputs, event, base.env);
    expect(run.outputs.result).toBe(result);
  });
});

test.each([
  ["deployment_status", { deployment: { sha: COMMIT }, deployment_status: { environment_url: "" } }],
  ["status", { sha: COMMIT, target_url: null }],
  ["repository_dispatch", { client_payload: { git: { sha: COMMIT }, url: "" } }],
])("on %s without a URL, the workspace does not stand in for the deployment", async (event, payload) => {
  const github = await startGitHub();
  const workspace = { ...sound, "news-sitemap-gate.yml": "sitemaps: news.xml" };
  const run = await runAction(github, workspace, { ...STATUS, sitemaps: "" }, [event, payload], { GITHUB_SHA: COMMIT });
  expect(github.statuses).toMatchObject([{ state: "error" }]);
  expect(run.stdout).toContain('"sitemaps" is blank');
});

test("a fork's preview finds its pull request among the open ones", async () => {
  const github = await startGitHub(({ url }) => (url.includes("/commits/") ? [200, []] : undefined));
  await runAction(github, broken, {}, ["status", { sha: COMMIT }]);
  expect(github.writes).toEqual(["POST /issues/12/comments"]);
});

test.each([
  ["news-sitemap-gate.yml", "news-sitemap-gate.yml", "rules: { date-invalid: off }", 1],
  ["./head/gate.yml", "gate.yml", "rules: { date-invalid: off }", 1],
  ["news-sitemap-gate.yml", "README.md", "rules: { date-invalid: off }", 0],
  ["news-sitemap-gate.yml", "news-sitemap-gate.yml", "min-articles: 1", 0],
])("a pass under %s, with a change to %s, and %s, gets %i comments", async (config, changed, text, count) => {
  const github = await startGitHub();
  github.changed.push(changed);
  const run = await runAction(github, { ...sound, "head/.git/HEAD": "", [config]: text }, { config });
  expect([run.outputs.result, github.comments.length]).toEqual(["pass", count]);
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

  test("gets its comment from the next run, when GitHub asks for a long wait", async () => {
    const limits = [[403, { message: "secondary rate limit" }, { "retry-after": "60" }]];
    const github = await startGitHub(({ url }) => (url.endsWith("/comments") ? limits.pop() : undefined));
    const worse = { "news.xml": many(2, { title: null, date: "soon" }) };
    for (const files of [broken, worse]) await watch(github, files);
    expect(github.issues).toMatchObject([{ body: expect.stringContaining("date-invalid"), remarks: [] }]);
    for (const files of [worse, worse]) await watch(github, files);
    expect(github.issues[0].remarks).toEqual([expect.stringContaining("`date-invalid`")]);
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
    ["deployment_status", { repository, deployment: { sha: "abc", ref: "main", environment: "Preview" } }, "", 0],
    ["workflow_run", following("push"), "refs/heads/main", 1],
    ["workflow_run", following("status"), "refs/heads/main", 0],
    ["workflow_run", following("deployment_status"), "refs/heads/main", 0],
    ["check_run", { repository, check_run: { head_sha: "abc" } }, "refs/heads/main", 0],
    ["issue_comment", { repository, issue: { number: 3 } }, "refs/heads/main", 0],
  ])("is only for the default branch with no pull request: %s (%#)", async (event, payload, ref, count) => {
    const github = await startGitHub();
    await watch(github, broken, [event, payload], { GITHUB_REF: ref });
    expect(github.issues).toHaveLength(count);
  });
});
