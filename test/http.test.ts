// Requests: failures, retries, redirects, the queue, TLS and proxies.
import { get } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { connect, getDefaultAutoSelectFamilyAttemptTimeout, Socket } from "node:net";
import { join } from "node:path";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { generate } from "selfsigned";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { progressOn } from "../src/cli/progress.js";
import { GateError } from "../src/shared/errors.js";
import { staysOnSite } from "../src/shared/hosts.js";
import { plainText } from "../src/shared/message.js";
import { agentFor } from "../src/io/http/agents.js";
import { Http } from "../src/io/http/client.js";
import { command, folderWith, gate } from "./support/gate.js";
import { html, listen, redirect, reply, sequence, serve } from "./support/server.js";
import { many, range, SITE } from "./support/sitemaps.js";

const sound = many(2);
const drop = (request) => request.socket.destroy();
const NO_LENGTH = "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n";
// The pause lets the first part be read: a reset that arrives with it looks like a clean end.
const reset = ({ socket }) =>
  socket.write(`${NO_LENGTH}<urlset`, () => setTimeout(() => socket.resetAndDestroy(), 200));
const raw =
  (rest) =>
  ({ socket }) =>
    socket.end(`HTTP/1.1 200 OK\r\n${rest}`);
const unframed =
  (body) =>
  ({ socket }) =>
    socket.end(Buffer.concat([Buffer.from(NO_LENGTH), Buffer.from(body)]));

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
  ["a reset in a body with no length", reset, /kept dropping/, 4],
  ["an unknown encoding", reply(200, "?", { "content-encoding": "zstd" }), /zstd/, 1],
  ["no HTTP", (request) => request.socket.end("SSH-2.0\r\n"), /malformed HTTP.*Expected HTTP/, 1],
  ["a space in a header's name", raw("Cache Control: none\r\n\r\n"), /strict parser.*header token/, 1],
  ["two lengths", raw("Content-Length: 1\r\nContent-Length: 2\r\n\r\nab"), /strict parser.*Content-Length/, 1],
  ["a bad chunk", raw("Transfer-Encoding: chunked\r\n\r\n2\r\n<a\r\nzz\r\n"), /strict parser.*chunk size/, 1],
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
  expect(staysOnSite(from, to)).toBe(expected);
});

describe("one client", () => {
  async function clientOf(route, seconds = 20) {
    const site = await serve(() => ({ "*": route }));
    const http = new Http(seconds);
    onTestFinished(() => http.close());
    const ask = (path, readLimit = {}) =>
      http.get({
        url: `${site.origin}/${path}`,
        readLimit: { maxBytes: 1 << 20, ...readLimit },
        refusal: () => undefined,
      });
    return { ...site, http, ask, askMany: (count) => Promise.all(range(count).map((n) => ask(n))) };
  }
  const failed = (answers) => answers.filter(({ failure }) => failure);
  const isWhole = (bytes) => bytes.includes("</urlset>");

  test("asks in order, 12 at a time, over connections that it keeps", async () => {
    const held = [];
    const batches = [];
    const { askMany, requests } = await clientOf((request, response) => {
      if (held.push(response) < 12) return;
      batches.push(held.map(({ req }) => Number(req.url.slice(1))).sort((a, b) => a - b));
      for (const each of held.splice(0)) each.end("ok");
    });
    expect(failed(await askMany(48))).toEqual([]);
    expect(batches.flat()).toEqual(range(48));
    expect(new Set(requests.map(({ socket }) => socket)).size).toBe(12);
  });

  test("slows down for a host that takes one request at a time", async () => {
    let isBusy = false;
    const { askMany } = await clientOf((_, response) => {
      if (isBusy) return response.writeHead(429).end();
      isBusy = true;
      setTimeout(() => ((isBusy = false), response.end("ok")), 10);
    });
    expect(failed(await askMany(30))).toEqual([]);
  });

  test.each([
    ["429", reply(429, "", { "retry-after": "99" }), /429/, 20],
    ["500", reply(500), /500/, 20],
    ["a dropped connection", drop, /dropping/, 20],
    ["silence", () => {}, /timed out/, 0.2],
  ])("gives up on a host whose every answer is %s", async (_, route, reason, seconds) => {
    const { ask, askMany, paths } = await clientOf(route, seconds);
    const answers = await askMany(1000);
    expect(answers.filter(({ failure }) => !reason.test(plainText(failure.reason)))).toEqual([]);
    expect(plainText((await ask("later")).failure.reason)).toMatch(reason);
    expect(paths().filter((path) => path.includes("later"))).toEqual([]);
    expect(new Set(paths()).size).toBeLessThan(21);
  });

  test("gives up after a minute of refusals, in which idle time does not count", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => vi.useRealTimers());
    const { ask, paths } = await clientOf((request, response) => {
      vi.advanceTimersByTime(25_000);
      reply(503, "", { "retry-after": "99" })(request, response);
    });
    for (const n of range(5)) {
      await ask(n);
      vi.advanceTimersByTime(600_000);
    }
    expect(paths()).toEqual(["/1", "/2", "/3"]);
  });

  test("keeps to a healthy host on which some pages are broken", async () => {
    const { ask, askMany } = await clientOf((request, response) =>
      reply(/^\/\d?5$/.test(request.url) ? 500 : 200)(request, response),
    );
    expect(failed(await askMany(100))).toHaveLength(10);
    expect((await ask("later")).failure).toBeUndefined();
  });

  test.each([
    ["text", sound.slice(0, 300)],
    ["gzip", gzipSync(sound).subarray(0, -4)],
  ])("asks again for %s that has no length and stops short", async (_, short) => {
    const { ask } = await clientOf(sequence(unframed(short), unframed(sound), unframed(short)));
    expect(await ask("a", { isWhole })).toMatchObject({ body: { bytes: Buffer.from(sound) } });
    expect((await ask("b", { isWhole })).failure).toEqual({
      kind: "broken",
      reason: expect.stringMatching(/connection is cut, or the file itself/),
    });
  });

  test("takes a short body as it is when its end is marked", async () => {
    const { ask } = await clientOf(sequence(reply(200, "<a", { "content-length": 2 }), reply(200, "<a")));
    expect(failed([await ask("length", { isWhole }), await ask("chunks", { isWhole })])).toEqual([]);
  });

  test("counts decoded bytes, and lets a spent budget end the run", async () => {
    const { ask } = await clientOf(reply(200, gzipSync(sound), { "content-encoding": "gzip" }));
    let total = 0;
    await ask("a", { onBytes: (count) => (total += count) });
    expect(total).toBe(Buffer.byteLength(sound));
    const spent = new GateError("spent");
    await expect(
      ask("b", {
        onBytes: () => {
          throw spent;
        },
      }),
    ).rejects.toBe(spent);
  });

  test("keeps repeated headers apart", async () => {
    const { ask } = await clientOf(reply(200, "", { "x-robots-tag": ["otherbot: none", "noindex"] }));
    expect((await ask("a")).headers["x-robots-tag"]).toEqual(["otherbot: none", "noindex"]);
  });

  test("marks a redirect loop", async () => {
    expect((await (await clientOf(redirect("/a"))).ask("a")).failure.isLoop).toBe(true);
  });

  test("ends what is under way and queued when it is closed", async () => {
    const { http, askMany, requests } = await clientOf(() => requests.length === 12 && http.close(), 3600);
    expect([failed(await askMany(100)).length, requests.length]).toEqual([100, 12]);
  });
});

describe("over TLS and through a proxy", async () => {
  const NAME = "preview.invalid";
  const named = ({ origin }) => ({ origin: origin.replace("127.0.0.1", NAME) });
  const extensions = [
    { name: "basicConstraints", cA: true },
    {
      name: "subjectAltName",
      altNames: [
        { type: 7, ip: "127.0.0.1" },
        { type: 2, value: NAME },
      ],
    },
  ];
  const { private: key, cert } = await generate([{ name: "commonName", value: "test" }], {
    algorithm: "sha256",
    extensions,
  });
  const trusted = { NODE_EXTRA_CA_CERTS: join(folderWith({ "ca.pem": cert }), "ca.pem") };
  const routes = () => ({ "/news.xml": sound });
  const secure = () => serve(routes, (handler) => createHttpsServer({ key, cert }, handler), "https");
  const check = ({ origin }, env, ...args) => command({}, [`${origin}/news.xml`, "--site", SITE, ...args], env);

  /** Takes every name to be 127.0.0.1. */
  async function startProxy(admits = () => true) {
    const seen = [];
    const proxy = await listen((request, response) => {
      seen.push(`GET ${request.url}`);
      const { port, pathname: path } = new URL(request.url);
      get({ host: "127.0.0.1", port, path, agent: false }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode)),
      );
    });
    proxy.server.on("connect", (request, socket) => {
      seen.push(`CONNECT ${request.url}`);
      socket.on("error", () => {});
      if (!admits(request)) return socket.end("HTTP/1.1 407 Who\r\n\r\n");
      const onward = connect(request.url.split(":")[1], "127.0.0.1").on("error", () => {});
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      socket.pipe(onward).pipe(socket);
    });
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

  test("https is tunnelled, http is forwarded, and loopback is neither", async () => {
    const [proxy, tls, plain] = [await startProxy(), await secure(), await serve(routes)];
    const env = { ...trusted, HTTPS_PROXY: proxy.origin, http_proxy: proxy.origin };
    expect([(await check(plain, env)).code, (await check(tls, env)).code, proxy.seen]).toEqual([0, 0, []]);
    expect([(await check(named(tls), env)).code, (await check(named(plain), env)).code]).toEqual([0, 0]);
    expect(proxy.seen).toEqual(
      expect.arrayContaining([`CONNECT ${new URL(named(tls).origin).host}`, `GET ${named(plain).origin}/news.xml`]),
    );
  });

  test.each([
    [NAME, "Agent"],
    ["invalid", "Agent"],
    [".invalid", "Agent"],
    [`a.invalid, ${NAME}:80`, "Agent"],
    ["*", "Agent"],
    [`${NAME}:81`, "HttpProxyAgent"],
    ["view.invalid", "HttpProxyAgent"],
    ["other.invalid", "HttpProxyAgent"],
  ])("NO_PROXY=%s chooses %s", async (exempt, kind) => {
    vi.stubEnv("http_proxy", "http://127.0.0.1:1").stubEnv("no_proxy", exempt);
    expect((await agentFor(new URL(`http://${NAME}`), new AbortController().signal)).constructor.name).toBe(kind);
  });

  test.each([
    [{ HTTP_PROXY: "http://127.0.0.1:1" }, "Agent"],
    [{ ALL_PROXY: "http://127.0.0.1:1" }, "HttpsProxyAgent"],
  ])("without HTTPS_PROXY, https with %j gets an %s", async (variables, kind) => {
    onTestFinished(() => vi.unstubAllEnvs());
    for (const name of ["https_proxy", "all_proxy", "no_proxy"]) vi.stubEnv(name, "").stubEnv(name.toUpperCase(), "");
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
    expect((await agentFor(new URL(`https://${NAME}`), new AbortController().signal)).constructor.name).toBe(kind);
  });

  test.each(["localhost", "blog.localhost", "127.0.0.2", "0.0.0.0", "[::1]", "[::]"])(
    "%s gets no proxy",
    async (host) => {
      vi.stubEnv("http_proxy", "http://127.0.0.1:1").stubEnv("no_proxy", "other.invalid");
      expect((await agentFor(new URL(`http://${host}`), new AbortController().signal)).constructor.name).toBe("Agent");
    },
  );

  test.each([
    ["http", { http_proxy: "", HTTP_PROXY: "http://127.0.0.1:1" }, "HttpProxyAgent"],
    ["https", { https_proxy: "", HTTPS_PROXY: "http://127.0.0.1:1" }, "HttpsProxyAgent"],
    ["http", { http_proxy: "http://127.0.0.1:1", no_proxy: "", NO_PROXY: NAME }, "Agent"],
  ])("an empty variable does not hide its upper-case form: %s with %j", async (scheme, variables, kind) => {
    for (const [name, value] of Object.entries({ http_proxy: "", HTTP_PROXY: "", ...variables }))
      vi.stubEnv(name, value);
    expect((await agentFor(new URL(`${scheme}://${NAME}`), new AbortController().signal)).constructor.name).toBe(kind);
  });

  test("each address of a site or a proxy gets two seconds, and the process keeps its own setting", async () => {
    const [proxy, tls, plain] = [await serve(), await secure(), await serve(routes)];
    proxy.server.on("connect", (_, socket) => socket.end("HTTP/1.1 403 No\r\n\r\n"));
    vi.stubEnv("http_proxy", proxy.origin).stubEnv("https_proxy", proxy.origin).stubEnv("no_proxy", "other.invalid");
    const before = getDefaultAutoSelectFamilyAttemptTimeout();
    const [connecting, http] = [vi.spyOn(Socket.prototype, "connect"), new Http(5)];
    onTestFinished(() => {
      http.close();
      connecting.mockRestore();
      vi.unstubAllEnvs();
    });
    for (const { origin } of [plain, tls, named(plain), named(tls)])
      await http.send(new URL(origin), { readLimit: { maxBytes: 1000 } });
    const given = connecting.mock.calls.map((call) => call.flat()[0].autoSelectFamilyAttemptTimeout);
    expect([given, getDefaultAutoSelectFamilyAttemptTimeout()]).toEqual([[2000, 2000, 2000, 2000], before]);
  });

  test("a proxy's credentials come from its URL, and its refusal is named", async () => {
    const proxy = await startProxy(({ headers }) => headers["proxy-authorization"] === `Basic ${btoa("a:b")}`);
    const site = named(await secure());
    expect((await check(site, { ...trusted, HTTPS_PROXY: `http://a:b@${proxy.host}` })).code).toBe(0);
    expect((await check(site, { ...trusted, HTTPS_PROXY: proxy.origin })).stdout).toMatch(/through the proxy.*407/);
    expect((await check(site, { HTTPS_PROXY: "not a url" })).stderr).toMatch(/HTTPS_PROXY must be/);
  });

  test.each([
    ["stalls", (socket) => socket.resume().on("end", () => socket.destroy())],
    ["hangs up", (socket) => socket.destroy()],
  ])("a proxy that %s ends the run", async (_, treat) => {
    const [proxy, site] = [await serve(), named(await secure())];
    let tunnels = 0;
    proxy.server.on("connect", (_, socket) => ++tunnels && treat(socket.on("error", () => {})));
    expect((await check(site, { HTTPS_PROXY: proxy.origin }, "--timeout", "1")).stdout).toContain(
      "sitemap-unreachable",
    );
    expect(tunnels).toBeLessThanOrEqual(4);
  });
});

test("progress is shown on a terminal only", async () => {
  let written = "";
  const progress = progressOn({ columns: 80, write: (text) => (written += text) });
  progress.onRequest("http://a/\u001B");
  progress.clear();
  expect(written).toBe("\r\u001B[KRequest 1: http://a/\\u001B\r\u001B[K");
  const { origin } = await serve(() => ({ "/news.xml": sound }));
  expect(await command({}, [`${origin}/news.xml`, "--site", SITE])).toMatchObject({ code: 0, stderr: "" });
});
