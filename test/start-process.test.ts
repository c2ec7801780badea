// `start`: which address is taken, what is kept of the log, and that no process is left.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { GateError } from "../src/shared/errors.js";
import { LIMITS } from "../src/shared/limits.js";
import { announcedIn, freePort } from "../src/commands/addresses.js";
import { startServer } from "../src/commands/start.js";
import { folderWith } from "./support/gate.js";

const NODE = `"${process.execPath}"`;
const script = (body) => `
  const fs = require("node:fs"), { spawn } = require("node:child_process"), { PORT } = process.env;
  const serve = (name, port, then = () => {}, host = "127.0.0.1") => {
    const server = require("node:http").createServer((_, response) => response.end(name));
    server.listen(port, host, () => then(server.address().port));
  };
  fs.appendFileSync("pids", process.pid + " ");
  setTimeout(() => process.exit(), 50000);
  ${body}`;

function start(body, { files = {}, ...options } = {}) {
  const run = { workspace: folderWith({ "main.cjs": script(body), ...files }), cleanUps: [] };
  run.stop = () => Promise.all(run.cleanUps.map((cleanUp) => cleanUp()));
  onTestFinished(run.stop);
  run.server = startServer({ command: `${NODE} main.cjs`, ...run, onLog: (tail) => (run.tail = tail), ...options });
  return run;
}
const nameOf = async ({ server }) => (await fetch((await server).url)).text();
const pidsIn = (workspace) => readFileSync(join(workspace, "pids"), "utf8").trim().split(" ");
// A process that has ended but was not yet reaped counts as gone.
const isRunning = (pid) =>
  existsSync("/proc/self")
    ? /^State:\s+[^Z\s]/m.test(spawnSync("cat", [`/proc/${pid}/status`]).stdout.toString())
    : /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "state=", "-p", pid]).stdout.toString());

async function outsider(port = 0) {
  const requests = [];
  const server = createServer(({ url }, response) => response.end(String(requests.push(url))));
  await once(server.listen(port, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

test.each([
  ["  ➜  Local:   http://localhost:5173/", "http://localhost:5173/"],
  ["┃ Local    http://localhost:4321/blog", "http://localhost:4321/blog/"],
  ["Web Server is available at //localhost:1313/ (bind address 127.0.0.1)", "http://localhost:1313/"],
  ["[11ty] Server at http://localhost:8080/", "http://localhost:8080/"],
  ["INFO  Server running on [http://127.0.0.1:8000].", "http://127.0.0.1:8000/"],
  ["Serving HTTP on :: port 8000 (http://[::]:8000/) ...", "http://[::]:8000/"],
  ["ready - started server on 0.0.0.0:3000, url: http://localhost:3000", "http://0.0.0.0:3000/"],
  ["Listening on https://localhost:3000/index.html.", "https://localhost:3000/"],
  ["[10:15:02] Server started at http://localhost:3000", "http://localhost:3000/"],
  ["[web] http://localhost:3000", "http://localhost:3000/"],
  ["Debugger listening on ws://127.0.0.1:9229/0f2c", undefined],
  ["Listening on ws://127.0.0.1:9229", undefined],
  ["[api] Listening on http://localhost:4000", undefined],
  ["fetching from http://localhost:1337", undefined],
  ["The site takes its articles from http://localhost:1337", undefined],
  ["CONTENT_URL=http://localhost:1337", undefined],
  ["Listening on http://192.0.2.1:3000", undefined],
  ["Listening on http://localhost.example.com:3000", undefined],
  ["Listening on http://localhost:3000@example.com", undefined],
  ["Listening on http://localhost:99999", undefined],
])("the line %j announces %s", (line, url) => expect(announcedIn(line)?.href).toBe(url));

describe("the target", () => {
  test("is PORT, with an open stdin and nothing of the runner's", async () => {
    const withheld = ["INPUT_GITHUB-TOKEN", "ACTIONS_RUNTIME_TOKEN", "GITHUB_OUTPUT", "GITHUB_ENV", "GITHUB_PATH"];
    for (const name of [...withheld, "GITHUB_SHA"]) vi.stubEnv(name, "value");
    const run = start(`process.stdin.on("end", () => process.exit(1)).resume();
      setTimeout(() => serve(JSON.stringify(process.env), PORT), 200)`);
    const env = JSON.parse(await nameOf(run));
    expect(await run.server).toMatchObject({ url: `http://127.0.0.1:${env.PORT}/` });
    expect([...withheld, "GITHUB_SHA"].filter((name) => name in env)).toEqual(["GITHUB_SHA"]);
  });

  const hasIpv6 = Object.values(networkInterfaces()).some((all) => all.some(({ address }) => address === "::1"));
  test.runIf(hasIpv6)("may be bound to ::1 alone", async () => {
    expect(await nameOf(start(`serve("site", PORT, undefined, "::1")`))).toBe("site");
  });

  test("may be printed in colour and in pieces", async () => {
    const run = start(String.raw`serve("site", 0, (port) => {
      process.stderr.write("Local: \x1b[36mhttp://localhost:\x1b[1m" + String(port).slice(0, 2));
      setTimeout(() => console.error(String(port).slice(2) + "\x1b[22m/blog\x1b[39m"), 100);
    })`);
    expect((await run.server).url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/blog\/$/);
    expect(await nameOf(run)).toBe("site");
  });

  test("is no server that was already listening, or that the log only mentions", async () => {
    const [before, port] = [await outsider(), await freePort()];
    const run = start(`console.log("Local: ${before.url}\\nfetching from http://localhost:${port}");
      setTimeout(() => serve("site", 0, (port) => console.log("Local: http://localhost:" + port)), 800)`);
    await vi.waitUntil(() => run.tail?.().length, 20_000);
    const after = await outsider(port);
    expect([await nameOf(run), before.requests, after.requests]).toEqual(["site", [], []]);
  });

  test.each([
    ["Listening on", ""],
    ["Local:", process.platform === "win32" ? "%PORT%" : "$PORT"],
  ])("is PORT although a helper first prints %j", async (label, argument) => {
    const body = `serve("helper", 0, (port) => console.log("${label} http://localhost:" + port));
      setTimeout(() => serve("site", PORT), 1000)`;
    expect(await nameOf(start(body, { command: `${NODE} main.cjs ${argument}` }))).toBe("site");
  });

  test("is the URL that was named, unless its port was taken", async () => {
    const port = await freePort();
    const body = `serve("other", PORT); setTimeout(() => serve("site", ${port}), 300)`;
    const url = `http://127.0.0.1:${port}/news.xml`;
    expect(await nameOf(start(body, { url }))).toBe("site");
    const second = start(body, { url });
    await expect(second.server).rejects.toThrow(/Another server was listening/);
    expect(second.cleanUps).toEqual([]);
  });
});

describe("no verdict", () => {
  test("when the command exits, with its code and the end of its log apart", async () => {
    const run = start(String.raw`for (let n = 0; n < 99; n++) fs.writeSync(2, "line " + n + "\r\n");
      fs.writeSync(2, "x".repeat(5000) + "\n\x1b[31mno database\x1b[0m"); process.exit(7)`);
    const error = await run.server.catch((error) => error);
    expect(error).toBeInstanceOf(GateError);
    expect(error.message).toBe('The "start" command exited with code 7 before its server answered.');
    expect(run.tail()).toHaveLength(LIMITS.logLines);
    expect(run.tail().slice(-3)).toEqual(["line 98", "x".repeat(LIMITS.logLineLength), "no database"]);
  });

  test("when it cannot be run", async () => {
    await expect(start("", { workspace: join(folderWith({}), "absent") }).server).rejects.toThrow(/could not be run/);
  });

  test("when nothing answers", async () => {
    const { startSeconds } = LIMITS;
    onTestFinished(() => void (LIMITS.startSeconds = startSeconds));
    LIMITS.startSeconds = 1;
    const run = start(`require("node:net").createServer().listen(PORT, "127.0.0.1")`);
    await expect(run.server).rejects.toThrow(/no answer at http:.* within 1 s/);
  });
});

describe.skipIf(process.platform === "win32")("stopping", () => {
  const files = {
    "stubborn.cjs": script(`process.on("SIGTERM", () => {}); fs.appendFileSync("ready", "x")`),
    "parent.cjs": script(
      `spawn(process.execPath, ["stubborn.cjs"], { detached: true, stdio: "inherit" }); process.exit()`,
    ),
  };
  const family = `process.on("SIGTERM", () => { fs.writeFileSync("asked", ""); process.exit(); });
    spawn(process.execPath, ["stubborn.cjs"], { detached: true, env: {} });
    spawn(process.execPath, ["parent.cjs"], { stdio: "inherit" });
    fs.appendFileSync("ready", "");
    const timer = setInterval(() => {
      if (fs.readFileSync("ready", "utf8") === "xx") clearInterval(timer), serve("site", PORT);
    }, 20)`;

  test("asks first, then ends orphans and other sessions too, and leaves no handler", async () => {
    const handlers = () => ["exit", "SIGINT", "SIGTERM", "SIGHUP"].map((name) => process.listenerCount(name));
    const before = handlers();
    const run = start(family, { files });
    await run.server;
    expect(pidsIn(run.workspace).filter(isRunning).length).toBeGreaterThanOrEqual(3);
    await run.stop();
    expect(pidsIn(run.workspace).filter(isRunning)).toEqual([]);
    expect([existsSync(join(run.workspace, "asked")), handlers()]).toEqual([true, before]);
  });

  const [{ text: bundled }] = buildSync({
    entryPoints: ["src/commands/start.ts"],
    bundle: true,
    format: "esm",
    platform: "node",
    write: false,
  }).outputFiles;

  // Each waits for the stubborn processes, so they wait together.
  test.concurrent.each([
    ['process.kill(process.pid, "SIGINT")', [null, "SIGINT"]],
    ['process.kill(process.pid, "SIGTERM")', [null, "SIGTERM"]],
    ['process.kill(process.pid, "SIGHUP")', [null, "SIGHUP"]],
    ['process.once("SIGINT", () => (process.exitCode = 5)); process.kill(process.pid, "SIGINT")', [5, null]],
    ["process.exit(3)", [3, null]],
    ['throw new Error("crash")', [1, null]],
    ["await cleanUps[0]()", [0, null]],
  ])("a host that ends with %s", async (ending, status) => {
    const host = `import { startServer } from "./start.mjs";
      const cleanUps = [];
      await startServer({ command: ${JSON.stringify(`${NODE} main.cjs`)}, workspace: import.meta.dirname, cleanUps, onLog() {} });
      ${ending}`;
    const workspace = folderWith({ ...files, "main.cjs": script(family), "host.mjs": host, "start.mjs": bundled });
    const child = spawn(process.execPath, [join(workspace, "host.mjs")], { stdio: "ignore" });
    expect(await once(child, "exit")).toEqual(status);
    expect(pidsIn(workspace)).toHaveLength(4);
    expect(pidsIn(workspace).filter(isRunning)).toEqual([]);
  });
});
