import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BOT, COMMIT, runAction, startGitHub } from "./support/action.js";
import { folderWith } from "./support/gate.js";
import { serve } from "./support/server.js";
import { aged, entry, many, range, single, urlset } from "./support/sitemaps.js";

const sound = { "public/news.xml": many(2) };
const broken = { "public/news.xml": many(2, { date: "2026-03-10 09:00Z" }) };
const POST = "POST /issues/12/comments";

test("a sound sitemap is green and quiet", async () => {
  const github = await startGitHub();
  const run = await runAction(github, sound);
  expect([run.code, run.outputs]).toEqual([0, { result: "pass", articles: "2", errors: "0", warnings: "0" }]);
  expect([run.annotations(""), github.writes]).toEqual([[], []]);
  expect(run.summary).toContain("passed");
});

test("a notice is in the summary, and makes no annotation", async () => {
  const run = await runAction(await startGitHub(), { "public/news.xml": urlset() });
  expect(run.summary).toContain("sitemap-empty");
  expect(run.annotations("")).toEqual([]);
});

test("a broken one is red, with one annotation and a comment that stands alone", async () => {
  const github = await startGitHub();
  const env = {
    GITHUB_SERVER_URL: "https://github.com",
    GITHUB_ACTION_REPOSITORY: "tools/gate",
    GITHUB_ACTION_REF: "v1",
  };
  const run = await runAction(github, broken, {}, undefined, env);
  expect([run.code, run.outputs.errors]).toEqual([1, "2"]);
  expect(run.annotations("")).toEqual([
    expect.stringMatching(/^::error .*file=public\/news\.xml,line=10,col=7::.*Fix: 2026-03-10T09:00Z/),
  ]);
  expect(github.comments[0].body).toBe(`<!-- news-sitemap-gate: -->\n${run.summary}`);
  expect(run.summary).toContain(COMMIT.slice(0, 7));
  expect(run.summary).toContain("https://github.com/tools/gate/blob/v1/docs/rules.md#date-invalid");
});

test("a bad input reaches the annotation, the summary and the comment", async () => {
  const github = await startGitHub();
  const run = await runAction(github, sound, { "fail-on": "always", "comment-key": "a --> b" });
  expect([run.code, run.outputs.result]).toEqual([1, "error"]);
  for (const text of [run.annotations("error")[0], run.summary, github.comments[0].body])
    expect(text).toContain("fail-on");
  expect(github.comments[0].body).toMatch(/^<!-- news-sitemap-gate:a%20--%3E%20b -->\n/);
});

test("many causes in many files stay within GitHub's caps", async () => {
  const github = await startGitHub();
  const strange = range(60)
    .map((id) => `<news:${"long".repeat(30)}${id}>${"`".repeat(200)}</news:${"long".repeat(30)}${id}>`)
    .join("");
  const files = Object.fromEntries(
    range(50).map((id) => [`${"é".repeat(50)}${id}/news.xml`, urlset(entry(id, { news: strange }))]),
  );
  const run = await runAction(github, files);
  expect(run.annotations("error")).toHaveLength(10);
  expect(run.annotations("error")[9]).toMatch(/42 more causes/);
  expect(github.comments[0].body).toContain("more causes, which the JSON report lists");
});

test("warnings leave room for those about a summary and a comment that fail", async () => {
  const github = await startGitHub(({ method }) => (method === "POST" ? [403, { message: "No" }] : undefined));
  const url = "<changefreq>often</changefreq><priority>2</priority><image:image/><video:video/>";
  const files = { "news.xml": single({ url, language: "en-GB", name: "Gazette (UK)", title: "Fog &amp;amp; frost" }) };
  const unwritable = { GITHUB_STEP_SUMMARY: join(folderWith(), "absent", "summary") };
  const run = await runAction(github, files, {}, undefined, unwritable);
  expect(run.outputs.warnings).toBe("10");
  expect(run.annotations("warning")).toHaveLength(10);
  expect(run.annotations("warning").filter((line) => line.includes("file=news.xml"))).toHaveLength(7);
  for (const rest of [/has 3 more causes/, /summary was not written/, /pull-requests: write/])
    expect(run.annotations("warning")).toContainEqual(expect.stringMatching(rest));
});

describe("an annotation that GitHub could not place says where the fault is instead", () => {
  async function expectUnplaced(workspace, sitemaps, place) {
    const run = await runAction(await startGitHub(), workspace, { sitemaps, comment: "never" });
    expect(run.annotations("error")).toEqual([expect.stringContaining(`%0AAt ${place}`)]);
    expect(run.annotations("error")[0]).not.toMatch(/file=|line=/);
  }
  const xml = broken["public/news.xml"];

  test("at a URL", async () => {
    const { origin } = await serve(() => ({ "/news.xml": xml }));
    await expectUnplaced({}, `${origin}/news.xml`, `${origin}/news.xml`);
  });

  test("outside the workspace", () =>
    expectUnplaced(join(folderWith({ "news.xml": xml, "site/a.txt": "" }), "site"), "../news.xml", "../news.xml"));

  test("in a file whose name cannot be printed", () => expectUnplaced({ "a\u202Eb/news.xml": xml }, "", "a"));
});

describe("the comment", () => {
  test("is created once, left alone while nothing changes, and updated", async () => {
    const github = await startGitHub();
    for (const files of [broken, broken, sound]) await runAction(github, files);
    expect(github.writes).toEqual([POST, "PATCH /issues/comments/0"]);
    expect(github.comments[0].body).toContain("passed");
  });

  test("is found on a later page, by its marker and its author", async () => {
    const github = await startGitHub();
    const body = "<!-- news-sitemap-gate:en -->\nold";
    github.comments.push(...range(150, 0).map((id) => ({ id, body, user: { login: "someone" } })));
    github.comments.push(
      { id: 150, body: body.replace(":en", ":en-gb"), user: { login: BOT } },
      { id: 151, body, user: { login: BOT } },
    );
    await runAction(github, sound, { "comment-key": "en" });
    expect(github.writes).toEqual(["PATCH /issues/comments/151"]);
  });

  test.each([
    ["auto", { "news.xml": aged(50) }, [POST]],
    ["auto", { "news.xml": urlset() }, []],
    ["always", sound, [POST]],
    ["never", broken, []],
  ])("follows the mode %s (%#)", async (comment, files, writes) => {
    const github = await startGitHub();
    await runAction(github, files, { comment });
    expect(github.writes).toEqual(writes);
  });

  test.each([
    ["push", {}, [POST]],
    ["deployment_status", { deployment: { sha: COMMIT } }, [POST]],
    [
      "workflow_run",
      { workflow_run: { head_sha: COMMIT, head_branch: "fix", head_repository: { owner: { login: "fork" } } } },
      [POST],
    ],
    ["issue_comment", { issue: { number: 12, pull_request: {} } }, [POST]],
    ["merge_group", {}, []],
    ["schedule", {}, []],
  ])("on %s", async (event, payload, writes) => {
    const github = await startGitHub();
    const run = await runAction(github, broken, {}, [event, payload]);
    expect([run.code, run.annotations("warning"), github.writes]).toEqual([1, [], writes]);
  });

  test("is not doubled when a reply is lost", async () => {
    const github = await startGitHub(({ method, url }, proceed) =>
      method === "POST" && url !== "/graphql" ? proceed() && [502, {}] : undefined,
    );
    const run = await runAction(github, broken);
    expect([github.writes, run.annotations("warning")]).toEqual([[POST], []]);
  });

  test.each([
    ["GET", ""],
    ["POST", { errors: [{ message: "Try again" }] }],
  ])("is updated, not doubled, after a useless answer to a %s", async (spoilt, answer) => {
    let failures = 1;
    const github = await startGitHub(({ method }) => (method === spoilt && failures-- > 0 ? [200, answer] : undefined));
    github.comments.push({ id: 0, body: "<!-- news-sitemap-gate: -->", user: { login: BOT } });
    await runAction(github, broken);
    expect(github.writes).toEqual(["PATCH /issues/comments/0"]);
  });

  test("is tried again after a rate limit", async () => {
    const github = await startGitHub(() =>
      github.requests.length === 1 ? [403, { message: "rate limit" }, { "retry-after": "0" }] : undefined,
    );
    await runAction(github, broken);
    expect(github.writes).toEqual([POST]);
  });

  test.each([
    [403, /pull-requests: write/],
    [500, /GitHub answered/],
  ])("changes no verdict when GitHub answers %i", async (status, warning) => {
    const github = await startGitHub(({ method }) => (method === "POST" ? [status, { message: "No" }] : undefined));
    const run = await runAction(github, { "news.xml": single() }, { comment: "always" });
    expect([run.code, run.annotations("warning")]).toEqual([0, [expect.stringMatching(warning)]]);
  });
});
