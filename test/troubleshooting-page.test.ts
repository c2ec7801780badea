// Each message that docs/troubleshooting.md quotes is a rule's title, or comes out of one of these runs.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { RULES } from "../src/rules/index.js";
import { LIMITS } from "../src/shared/limits.js";
import { COMMIT, runAction, startGitHub } from "./support/action.js";
import { checkoutWith, command, gate } from "./support/gate.js";
import { redirect, reply, serve } from "./support/server.js";
import { many, page, single, SITE, testEntries, urlset } from "./support/sitemaps.js";
import { NEXT } from "./support/sources.js";

const SOUND = { "news.xml": many(2) };
const SERVER = `require("http").createServer((_, response) => response.writeHead(404).end()).listen(process.env.PORT, "127.0.0.1");`;
const BEHIND_MIDDLEWARE = {
  ...NEXT,
  ".next/server/app/news.xml.body": many(2),
  ".next/server/middleware-manifest.json": JSON.stringify({ middleware: { "/": { matchers: [{ regexp: "^/.*$" }] } } }),
};

async function messagesOf(files, options) {
  const { error = "", findings } = await gate(files, options);
  return [error, ...findings.map(({ message }) => message)].join("\n");
}

async function fromServer(route, path = "/news.xml", options = {}) {
  const { origin } = await serve(() => ({ [path]: route }));
  return messagesOf({}, { sitemaps: origin + path, ...options });
}

async function fromClosedServer() {
  const { origin, server } = await serve();
  await new Promise((resolve) => server.close(resolve));
  return messagesOf({}, { sitemaps: `${origin}/news.xml` });
}

async function withLimit(limit, run) {
  const before = { ...LIMITS };
  Object.assign(LIMITS, limit);
  return run().finally(() => Object.assign(LIMITS, before));
}

async function onAnotherCommit() {
  const cwd = checkoutWith(SOUND);
  const git = (...args) => execFileSync("git", args, { cwd, encoding: "utf8" }).trim();
  git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "Start");
  const env = { GITHUB_SHA: git("rev-parse", "HEAD") };
  return (await runAction(await startGitHub(), cwd, {}, ["status", { sha: COMMIT }], env)).stdout;
}

async function withRefusedComment() {
  const github = await startGitHub(({ method }) => (method === "POST" ? [403, { message: "No" }] : undefined));
  return (await runAction(github, { "news.xml": single({ date: "soon" }) })).stdout;
}

const RUNS = [
  () => messagesOf({ "robots.txt": `Sitemap: ${SITE}/all.xml`, "all.xml": urlset(page(SITE)) }),
  () => messagesOf({}),
  () => messagesOf(checkoutWith({ ...NEXT, "public/old-news.xml": many(2) })),
  () => messagesOf(checkoutWith(BEHIND_MIDDLEWARE)),
  () => messagesOf({}, { start: "exit 1" }),
  () => withLimit({ startSeconds: 0.2 }, () => messagesOf({}, { start: 'node -e "setTimeout(() => {}, 60000)"' })),
  () => messagesOf({ ...NEXT, "server.cjs": SERVER }, { start: "node server.cjs" }),
  () => messagesOf(SOUND, { rehearse: "exit 0" }),
  () => messagesOf({ "news.xml": urlset(testEntries(() => ({ date: "soon" }))) }, { rehearse: "exit 0" }),
  () => messagesOf(SOUND, { baseline: "absent" }),
  () => withLimit({ runElements: 1 }, () => messagesOf(SOUND)),
  () => fromServer(reply(404), "/"),
  () => fromServer(reply(401)),
  () => fromServer(redirect("/login")),
  () => fromServer(reply(403, "", { "cf-mitigated": "challenge" })),
  () => fromServer(() => {}, "/news.xml", { timeout: 0.1 }),
  fromClosedServer,
  onAnotherCommit,
  withRefusedComment,
  async () => (await command({ "news.xml": urlset() })).stdout,
];

test("the troubleshooting page quotes only messages that the gate gives", async () => {
  const page = readFileSync("docs/troubleshooting.md", "utf8");
  const quoted = [...page.matchAll(/^\| `(.*?)` \|/gm)].flatMap(([, cell]) => cell.split("`, `"));
  const given = RULES.map(({ title }) => title);
  for (const run of RUNS) given.push(await run());
  expect(quoted).not.toEqual([]);
  expect(quoted.filter((message) => !given.some((text) => text.includes(message)))).toEqual([]);
});
