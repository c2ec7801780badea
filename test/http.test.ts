// Requests: failures, retries, redirects, secrets, TLS and proxies.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { join } from "node:path";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { createProxy } from "proxy";
import { generate } from "selfsigned";
import { describe, expect, test } from "vitest";
import { progressOn } from "../src/cli/progress.js";
import { isTwin } from "../src/shared/hosts.js";
import { runAction, startGitHub } from "./support/action.js";
import { command, folderWith, gate } from "./support/gate.js";
import { html, listen, redirect, reply, sequence, serve } from "./support/server.js";
import { many, range, single, SITE } from "./support/sitemaps.js";

const sound = many(2);
const drop = (request) => request.socket.destroy();

async function fetchFrom(route, options = {}, others = {}) {
  const site = await serve(() => ({ "/news.xml": route, ...others }));
  const report = await gate({}, { sitemaps: `${site.origin}/news.xml`, site: SITE, ...options });
  return { ...report, tries: site.paths().filter((path) => path === "/news.xml").length };
}

test.each([
  ["gzip", gzipSync(sound)],
  ["gzip", gzipSync(gzipSync(sound))],
  ["br", brotliCompressSync(sound)],
  ["deflate", deflateSync(sound)],
  ["identity", sound],
])("decodes %s (%#)", async (encoding, body) => {
  expect((await fetchFrom(reply(200, body, { "content-encoding": encoding }))).counts).toMatchObject({
    articles: 2,
    errors: 0,
  });
});

test.each([
  ["404", reply(404), /404/, 1],
  ["403", reply(403), /403.*"headers"/, 1],
  ["500", reply(500), /500.*log/, 4],
  ["a long Retry-After", reply(429, "", { "retry-after": "21" }), /429/, 1],
  ["a Retry-After date", reply(503, "", { "retry-after": "Fri, 01 Jan 2100 00:00:00 GMT" }), /503/, 1],
  ["a challenge", html("", 503, { "cf-mitigated": "challenge" }), /bot challenge.*"headers"/, 1],
  ["a challenge page", html("<html><title>Just a moment...</title>"), /bot challenge/, 1],
  ["a login", redirect("/users/sign_in?next=private"), /login at "[^?]*sign_in".*"headers"/, 1],
  ["a redirect loop", redirect("/news.xml"), /more than 10/, 11],
  ["a redirect to a file", redirect("file:///news.xml"), /did not name/, 1],
  ["a redirect to nowhere", reply(302), /302/, 1],
  ["dropped connections", drop, /kept dropping/, 4],
  ["half a body", (request, response) => response.write(sound.slice(0, 300), () => drop(request)), /kept dropping/, 4],
  ["broken Brotli", reply(200, brotliCompressSync(sound).subarray(0, 90), { "content-encoding": "br" }), /Brotli/, 1],
  [
    "half a chunked body",
    (request, response) => response.setHeader("connection", "close").write("<a", () => request.socket.end()),
    /kept dropping/,
    4,
  ],
  ["an unknown encoding", reply(200, "?", { "content-encoding": "zstd" }), /zstd/, 1],
  ["no HTTP", (request) => request.socket.end("SSH-2.0\r\n"), /could not be fetched/, 1],
])("names %s, and blames no XML", async (_, route, reason, tries) => {
  expect(await fetchFrom(route)).toMatchObject({
    result: "fail",
    rules: ["sitemap-unreachable"],
    findings: [{ message: expect.stringMatching(reason) }],
    tries,
  });
});

test.each([
  ["headers", () => {}],
  ["a body", (_, response) => response.write("<urlset")],
])("times out waiting for %s", async (_, route) => {
  expect((await fetchFrom(route, { timeout: 0.3 })).findings).toMatchObject([
    { message: expect.stringMatching(/timed out.*"timeout"/) },
  ]);
});

test("follows a Location in raw UTF-8", async () => {
  const route = (request) =>
    request.socket.end("HTTP/1.1 301 Moved\r\nLocation: /été.xml\r\nConnection: close\r\n\r\n");
  expect((await fetchFrom(route, {}, { "/%C3%A9t%C3%A9.xml": sound })).result).toBe("pass");
});

test("names a refused connection", async () => {
  const { server, origin } = await serve();
  server.close();
  expect((await gate({}, { sitemaps: origin })).error).toMatch(/refused.*"wait"/);
});

test("gets through passing failures and ten redirects", async () => {
  const hops = Object.fromEntries(range(9).map((hop) => [`/${hop}`, redirect(`/${hop + 1}`)]));
  const route = sequence(reply(429, "", { "retry-after": "1" }), drop, reply(502), redirect("/1"));
  expect((await fetchFrom(route, {}, { ...hops, "/10": sound })).result).toBe("pass");
});

test.each([
  ["http://example.org", "https://www.example.org", true],
  ["https://www.example.org", "https://example.org", true],
  ["https://example.org", "http://example.org", false],
  ["https://example.org", "https://example.org:8443", false],
  ["https://preview.example.org", "https://www.example.org", false],
])("from %s, %s is a twin: %s", (from, to, expected) => {
  expect(isTwin(from, to)).toBe(expected);
});

describe("secrets", () => {
  const SECRET = "tok&en/9f8e7d6c5b4a";

  test("go to the target's origin only", async () => {
    const other = await serve(() => ({ "/news.xml": sound }));
    const target = await serve(() => ({ "/news.xml": redirect(`${other.origin}/news.xml`) }));
    const url = `http://desk:p%40ss@${target.host}/news.xml`;
    expect(
      (await gate({}, { sitemaps: url, site: SITE, headers: `X-Key: ${SECRET}`, "allow-hosts": other.host })).result,
    ).toBe("pass");
    expect(target.requests[0].headers).toMatchObject({ "x-key": SECRET, authorization: `Basic ${btoa("desk:p@ss")}` });
    expect(Object.keys(other.requests[0].headers).sort()).toEqual([
      "accept",
      "accept-encoding",
      "connection",
      "host",
      "user-agent",
    ]);
  });

  test("appear in no output, whole, encoded or cut short", async () => {
    const escaped = SECRET.replace("&", "&amp;");
    const echo = single({
      date: "x".repeat(45) + escaped,
      language: escaped,
      loc: `${SITE}/é?${encodeURIComponent(SECRET)}`,
    });
    const { origin } = await serve(() => ({ "/news.xml": echo }));
    const github = await startGitHub();
    const run = await runAction(
      github,
      {},
      { sitemaps: `${origin}/news.xml`, headers: `Authorization: Bearer ${SECRET}`, "report-file": "r.json" },
    );
    expect(run.annotations("add-mask")).toContain(`::add-mask::${SECRET}`);
    const outputs = [
      run.stdout.replace(/^::add-mask.*/gm, ""),
      run.summary,
      github.comments[0].body,
      readFileSync(join(run.cwd, "r.json"), "utf8"),
    ];
    for (const output of outputs) expect(output).toContain("***");
    expect(outputs.join()).not.toMatch(/9f8e|tok&/);
  });

  test.each([
    [["--headers", "no colon 9f8e7d6c"]],
    [["--headers", "x-key:", "9f8e7d6c"]],
    [["http://desk:9f8e/7d6c@127.0.0.1/"]],
    [["'http://desk:9f8e@127.0.0.1/'"]],
    [["desk:9f8e@127.0.0.1/news.xml"]],
    [["127.0.0.1/?access_token=9f8e7d6c5b"]],
  ])("are not repeated in a refusal (%#)", async (args) => {
    const { code, stderr } = await command({}, args);
    expect([code, stderr.includes("9f8e")]).toEqual([2, false]);
  });
});

describe("over TLS and through a proxy", async () => {
  const extensions = [
    { name: "basicConstraints", cA: true },
    { name: "subjectAltName", altNames: [{ type: 7, ip: "127.0.0.1" }] },
  ];
  const { private: key, cert } = await generate([{ name: "commonName", value: "test" }], {
    algorithm: "sha256",
    extensions,
  });
  const trusted = { NODE_EXTRA_CA_CERTS: join(folderWith({ "ca.pem": cert }), "ca.pem") };
  const routes = () => ({ "/news.xml": sound });
  const secure = () => serve(routes, (handler) => createHttpsServer({ key, cert }, handler), "https");
  const check = ({ origin }, env, ...args) => command({}, [`${origin}/news.xml`, "--site", SITE, ...args], env);

  async function startProxy(authenticate = () => true) {
    const seen = [];
    const proxy = await listen(
      () => {},
      () => createProxy(createServer()),
    );
    proxy.server.authenticate = (request) => seen.push(`${request.method} ${request.url}`) && authenticate(request);
    return { ...proxy, seen };
  }

  test("a certificate must be trusted", async () => {
    const site = await secure();
    expect((await check(site, trusted)).code).toBe(0);
    expect((await check(site, {})).stdout).toMatch(/TLS certificate.*NODE_EXTRA_CA_CERTS/);
  });

  test("https on a plain port is named", async () => {
    const { host } = await serve(routes);
    expect((await check({ origin: `https://${host}` }, {})).stdout).toMatch(/TLS handshake/);
  });

  test("https is tunnelled, http is forwarded, and NO_PROXY is obeyed", async () => {
    const [proxy, tls, plain] = [await startProxy(), await secure(), await serve(routes)];
    const env = { ...trusted, HTTPS_PROXY: proxy.origin, HTTP_PROXY: proxy.origin };
    expect([(await check(plain, { ...env, NO_PROXY: "127.0.0.1" })).code, proxy.seen]).toEqual([0, []]);
    expect([(await check(tls, env)).code, (await check(plain, env)).code]).toEqual([0, 0]);
    expect(proxy.seen).toEqual(expect.arrayContaining([`CONNECT ${tls.host}`, `GET ${plain.origin}/news.xml`]));
  });

  test("a proxy's credentials come from its URL, and its refusal is named", async () => {
    const proxy = await startProxy(({ headers }) => headers["proxy-authorization"] === `Basic ${btoa("a:b")}`);
    const site = await secure();
    expect((await check(site, { ...trusted, HTTPS_PROXY: `http://a:b@${proxy.host}` })).code).toBe(0);
    expect((await check(site, { ...trusted, HTTPS_PROXY: proxy.origin })).stdout).toMatch(/through the proxy.*407/);
    expect((await check(site, { HTTPS_PROXY: "not a url" })).stderr).toMatch(/HTTPS_PROXY must be/);
  });

  test.each([
    ["stalls", (socket) => socket.resume().on("end", () => socket.destroy())],
    ["hangs up", (socket) => socket.destroy()],
  ])("a proxy that %s ends the run", async (_, treat) => {
    const [proxy, site] = [await serve(), await secure()];
    let tunnels = 0;
    proxy.server.on("connect", (_, socket) => ++tunnels && treat(socket.on("error", () => {})));
    expect((await check(site, { HTTPS_PROXY: proxy.origin }, "--timeout", "1")).stdout).toContain(
      "sitemap-unreachable",
    );
    expect(tunnels).toBeLessThanOrEqual(4);
  });
});

test.each([
  [true, "\r\u001B[KRequest 1: http://a/\\u001B\r\u001B[K"],
  [false, ""],
])("progress is shown on a terminal only (%s)", (isTTY, expected) => {
  let written = "";
  const progress = progressOn({ isTTY, columns: 80, write: (text) => (written += text) });
  progress.onRequest("http://a/\u001B");
  progress.clear();
  expect(written).toBe(expected);
});
