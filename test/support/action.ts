// A runner's environment, and a stand-in for the part of GitHub's API that the Action calls.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { asFolder, folderWith, runBundle } from "./gate.js";
import { listen } from "./server.js";
import { NOW } from "./sitemaps.js";

export const COMMIT = "c0ffee1234".repeat(4);
export const BOT = "github-actions[bot]";

/** `interfere` may answer a request in the stand-in's place, with `[status, body, headers]`. */
export async function startGitHub(interfere = () => undefined) {
  const comments = [];
  const writes = [];
  const [changed, statuses, issues] = [[], [], []];
  const pulls = [
    { number: 1, state: "closed", head: { sha: COMMIT } },
    { number: 2, state: "open", head: { sha: "another" } },
    { number: 12, state: "open", head: { sha: COMMIT } },
  ];
  function route(method, url, fields) {
    const { body } = fields;
    const path = url.pathname.replace("/repos/gazette/site", "");
    if (path === "/graphql") return [200, { data: { viewer: { login: "github-actions" } } }];
    if (path === `/commits/${COMMIT}/pulls` || url.searchParams.get("head") === "fork:fix") return [200, pulls];
    if (path === "/pulls") return [200, pulls.filter(({ state }) => state === "open")];
    if (path === "/pulls/12") return [200, pulls[2]];
    if (path.startsWith("/commits/") && !path.includes(COMMIT)) return [200, []];
    if (path.startsWith("/statuses/")) return [201, { id: statuses.push({ sha: path.split("/")[2], ...fields }) }];
    if (path === "/issues" && method === "GET") return [200, issues.filter(({ state }) => state === "open")];
    if (path === "/issues")
      return [
        201,
        {
          id: issues.push({ number: 50 + issues.length, state: "open", user: { login: BOT }, remarks: [], ...fields }),
        },
      ];
    const issue = issues.find(({ number }) => path.startsWith(`/issues/${number}`));
    if (issue) return [200, method === "PATCH" ? Object.assign(issue, fields) : { id: issue.remarks.push(body) }];
    if (path === "/pulls/12/files") return [200, changed.map((filename) => ({ filename }))];
    if (method === "GET" && path === "/issues/12/comments") {
      const page = Number(url.searchParams.get("page") ?? 1);
      url.searchParams.set("page", page + 1);
      return [
        200,
        comments.slice(page * 100 - 100, page * 100),
        comments.length > page * 100 ? { link: `<${url}>; rel="next"` } : {},
      ];
    }
    if (body?.length > 65_536) return [422, {}];
    writes.push(`${method} ${path}`);
    if (method === "POST") return [201, { id: comments.push({ id: comments.length, body, user: { login: BOT } }) }];
    return [200, Object.assign(comments[path.split("/").at(-1)], { body })];
  }
  const api = await listen(async (request, response) => {
    const fields = JSON.parse((await text(request)) || "{}");
    const proceed = () => route(request.method, new URL(request.url, api.origin), fields);
    const [status, json, headers] = interfere(request, proceed) ?? proceed();
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(json));
  });
  return { ...api, comments, writes, changed, statuses, issues, pulls };
}

const PULL_REQUEST = ["pull_request", { pull_request: { number: 12, head: { sha: COMMIT } } }];

export async function runAction(github, files, inputs = {}, [event, payload] = PULL_REQUEST, env = {}) {
  const workspace = asFolder(files);
  const runner = folderWith({ event: JSON.stringify(payload), outputs: "", summary: "" });
  const given = Object.entries({ now: NOW, "github-token": "test-token", ...inputs });
  const run = await runBundle("action.js", [], workspace, {
    ...Object.fromEntries(given.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
    GITHUB_WORKSPACE: workspace,
    GITHUB_EVENT_NAME: event,
    GITHUB_EVENT_PATH: join(runner, "event"),
    GITHUB_OUTPUT: join(runner, "outputs"),
    GITHUB_STEP_SUMMARY: join(runner, "summary"),
    GITHUB_REPOSITORY: "gazette/site",
    GITHUB_SHA: event === "push" ? COMMIT : "a-merge-commit",
    GITHUB_API_URL: github.origin,
    ...env,
  });
  const outputs = [...readFileSync(join(runner, "outputs"), "utf8").matchAll(/^(\w+)<<.*\r?\n(.*)/gm)];
  return {
    ...run,
    outputs: Object.fromEntries(outputs.map(([, name, value]) => [name, value])),
    summary: readFileSync(join(runner, "summary"), "utf8"),
    annotations: (level) => run.stdout.split(/\r?\n/).filter((line) => line.startsWith(`::${level}`)),
  };
}
