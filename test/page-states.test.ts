// What a listed page is: the article, moved, dead or walled. It is read as Google reads it.
import { describe, expect, test } from "vitest";
import { gate } from "./support/gate.js";
import { builtSite, gatePreview, newsPage } from "./support/pages.js";
import { html, redirect, reply, serve } from "./support/server.js";
import { entry, many, range, single, SITE, urlset } from "./support/sitemaps.js";

const [SOUND, MOVED, DEAD, HIDDEN] = [[], ["article-not-canonical"], ["article-unreachable"], ["article-noindex"]];
const NOINDEX = "<meta name=robots content=noindex>";
const TEXT = "<p>The ferry is back.</p>";
const listing = (pathOf) => urlset(range(6).map((id) => entry(id, { loc: SITE + pathOf(id) })));

const gateListing = (news, ...more) => gatePreview(builtSite(news, 6), ...more);

describe("on disk and from a server, a page with", () => {
  test.each([
    ["nothing about itself", TEXT, SOUND],
    ["no bytes", "", DEAD],
    ["a robots tag at the end of a long body", `<body>${TEXT.repeat(20_000)}${NOINDEX}`, HIDDEN],
    ["robots as a property", '<meta property="robots" content="noindex">', SOUND],
    ["a robots tag in noscript", `<noscript>${NOINDEX}</noscript>`, SOUND],
    ["an instant refresh", '<meta http-equiv="Refresh" content="0; URL=/ferry/2">', MOVED],
    ["an instant refresh to the home page", '<meta http-equiv="refresh" content="0;url=/">', DEAD],
    ["a late refresh", '<meta http-equiv="refresh" content="30; url=/ferry/2">', SOUND],
    ["a refresh of itself", '<meta http-equiv="refresh" content="0; url=/story/2">', SOUND],
    ["a canonical link that its base makes its own", "<base href=/><link rel=canonical href=story/2>", SOUND],
    ["a canonical link that its base makes another", "<base href=/ferry/><link rel=canonical href=2>", MOVED],
    ["a canonical link for another language", "<link rel=canonical hreflang=fr href=/fr/2>", SOUND],
    ["a canonical link in the body", "<body><link rel=canonical href=/ferry/2>", SOUND],
    ["two canonical links", "<link rel=canonical href=/ferry/2><link rel=canonical href=/bus/2>", SOUND],
  ])("%s", async (_, page, rules) => {
    const files = { ...builtSite(many(3), 3), "dist/story/2.html": page };
    for (const report of [await gate(files), await gatePreview(files)])
      expect(report).toMatchObject({ rules, pages: { compared: 3, skipped: 0 } });
  });
});

test.each([
  ["a Link header with another canonical URL", html(TEXT, 200, { link: '</ferry/2>; rel="canonical"' }), MOVED],
  ["a Link header with its own", html(TEXT, 200, { link: "</a.css>; rel=preload, </story/2>; rel=canonical" }), SOUND],
  ["a Refresh header", html(TEXT, 200, { refresh: "0; url=/ferry/2" }), MOVED],
  ["404", reply(404), DEAD],
  ["XML", reply(200, "<a/>", { "content-type": "application/xml" }), DEAD],
  ["JSON", reply(200, "{}", { "content-type": "application/json" }), DEAD],
  ["a redirect to the home page", redirect("/"), DEAD],
])("a page that answers with %s", async (_, answer, rules) => {
  const report = await gatePreview(builtSite(many(3), 3), { "/story/2": answer });
  expect(report).toMatchObject({ rules, pages: { compared: 3, skipped: 0 } });
});

describe("a page's encoding", () => {
  const inLatin1 = (text) => Buffer.from(text, "latin1");
  test.each([
    ["a meta tag", (body) => html(inLatin1(`<meta charset=iso-8859-1>${body}`))],
    ["its header", (body) => html(inLatin1(body), 200, { "content-type": "text/html; charset=iso-8859-1" })],
    ["a byte order mark", (body) => html(Buffer.from(`\uFEFF${body}`, "utf16le"))],
  ])("may be declared by %s", async (_, answerWith) => {
    const rulesWith = async (headline) =>
      (await gatePreview(builtSite(single({ title: "Fähre" }), 1), { "/story/1": answerWith(`<h1>${headline}</h1>`) }))
        .rules;
    expect([await rulesWith("Fähre"), await rulesWith("Brücke")]).toEqual([[], ["article-title-mismatch"]]);
  });
});

test.each([
  ["%d0%bf", SOUND],
  ["п", SOUND],
  ["%d0%b1", MOVED],
])("a page that is listed as %%D0%%BF names %s", async (slug, rules) => {
  const files = {
    "dist/news.xml": single({ loc: `${SITE}/story/%D0%BF` }),
    "dist/story/п.html": newsPage(1, { canonical: `${SITE}/story/${slug}` }),
  };
  expect(await gate(files)).toMatchObject({ rules, pages: { compared: 1 } });
});

test.each([
  [{}, SOUND],
  [{ status: 404 }, DEAD],
  [{ status: 308, headers: { location: "/ferry/2" } }, MOVED],
  [{ status: 307, headers: { location: "/" } }, DEAD],
  [{ headers: { "x-robots-tag": "noindex" } }, HIDDEN],
])("a page that Next.js prerendered with %j", async (meta, rules) => {
  const report = await gate({
    ".next/server/app/news.xml.body": many(3),
    ...Object.fromEntries(range(3).map((id) => [`.next/server/app/story/${id}.html`, newsPage(id)])),
    ".next/server/app/story/2.meta": JSON.stringify(meta),
  });
  expect(report).toMatchObject({ rules, pages: { compared: 3 } });
});

test("pages with the site's name as their first heading are no app's shell", async () => {
  const themed = (id) => `<title>Ferry timetable changes, part ${id}</title><h1>Harbour Gazette</h1>`;
  const pages = Object.fromEntries(range(4).map((id) => [`dist/story/${id}.html`, themed(id)]));
  expect(await gate({ ...builtSite(many(4), 0), ...pages })).toMatchObject({ rules: [], pages: { compared: 4 } });
});

test("the noindex of a bot check before all pages is not the site's", async () => {
  const report = await gatePreview(builtSite(many(4), 0), { "*": html(`<title>One moment</title>${NOINDEX}`) });
  expect(report).toMatchObject({ rules: [], pages: { compared: 0, skipped: 4 } });
});

test("a site that is rendered in the browser is not judged by its shell", async () => {
  const shell = `<link rel=canonical href="${SITE}/"><meta property="og:title" content="Harbour news">`;
  const files = {
    ...builtSite(many(4), 0),
    ...Object.fromEntries(range(4).map((id) => [`dist/story/${id}.html`, shell])),
  };
  expect(await gate(files)).toMatchObject({ rules: [], pages: { compared: 0, skipped: 4 } });
});

test("the right URLs pass behind a paywall", async () => {
  const walls = Object.fromEntries(range(6).map((id) => [`/story/${id}`, reply(402)]));
  const report = await gateListing(
    listing((id) => `/story/${id}`),
    walls,
  );
  expect([report.result, report.rules]).toEqual(["pass", []]);
});

const askFor = (cookie) => reply(302, "", { location: "/story/2", "set-cookie": `${cookie}; Path=/` });
const story = html(newsPage(2));
test.each([
  ["end once the cookie is sent back", (sent) => (sent === "seen=1" ? story : askFor("seen=1")), "pass"],
  ["ask for two cookies", (sent) => (sent === "a=1; b=1" ? story : askFor(sent ? "b=1" : "a=1")), "pass"],
  ["go on with the cookie", () => askFor("seen=1"), "fail"],
  ["end in a 404", (sent) => (sent ? reply(404) : askFor("seen=1")), "fail"],
  ["go on behind a login", (sent) => (sent.includes("key=1") ? askFor("a=1") : reply(401)), "fail", "Cookie: key=1"],
])("redirects that %s", async (_, answerTo, result, headers) => {
  const wall = (request, response) => answerTo(request.headers.cookie ?? "")(request, response);
  const report = await gateListing(
    listing((id) => `/story/${id}`),
    { "/story/2": wall },
    { headers },
  );
  expect([report.result, report.pages.compared >= 5]).toEqual([result, true]);
});

const IMPERVA = '<script src="/_Incapsula_Resource?a=1">\n</script>';
test.each([
  [`${NOINDEX}<script id="anubis_challenge" type="application/json">{}</script>`, "pass"],
  [`${NOINDEX}${IMPERVA}\n<body>\n</body>`, "pass"],
  [`${NOINDEX}<body><iframe id="main" src="/_Incapsula_Resource?a=1"></iframe>`, "pass"],
  [`${NOINDEX}${IMPERVA}<body><h1>Ferry</h1></body>`, "fail"],
])("the noindex of a bot wall is not the article's: %j", async (page, result) => {
  const news = listing((id) => `/story/${id}`);
  expect((await gateListing(news, { "/story/2": html(page) })).result).toBe(result);
});

test("an endless page is judged by its start, and an endless feed is cut off", async () => {
  const endless = (start) => (_, response) => {
    response.writeHead(200, { "content-type": "text/html" }).write(start);
    const more = () => response.write("<p>More.</p>".repeat(5000), (error) => error ?? setImmediate(more));
    more();
  };
  const { origin } = await serve((o) => ({
    "/news-sitemap.xml": many(2, { origin: o }),
    "/": html('<link rel=alternate type="application/atom+xml" href="/feed">'),
    "/feed": endless("<feed>"),
    "/story/1": html(newsPage(1, { origin: o })),
    "/story/2": endless(newsPage(2, { origin: o, head: NOINDEX })),
  }));
  expect(await gate({}, { sitemaps: origin })).toMatchObject({ rules: HIDDEN, pages: { compared: 2, skipped: 0 } });
});

describe("article pages at a URL", () => {
  const tagged = (value) => html(TEXT, 200, { "x-robots-tag": value });

  async function read(second, first = html(TEXT), options = () => ({})) {
    const { origin } = await serve((o) => ({
      "/news.xml": many(2, { origin: o }),
      "/story/1": first,
      "/story/2": second,
      "/moved": html("<h1>Other</h1>"),
    }));
    return gate({}, { sitemaps: `${origin}/news.xml`, "check-articles": 5, ...options(origin) });
  }

  test.each([
    [reply(410), ["article-unreachable"]],
    [reply(400), ["article-unreachable"]],
    [redirect("/story/2"), ["article-unreachable"]],
    [tagged("googlebot: unavailable_after: Sunday, 01-Mar-26 15:00:00 PST"), ["article-noindex"]],
    [tagged("nofollow, unavailable_after: 2026-03-10T11:00:00Z"), ["article-noindex"]],
    [tagged("unavailable_after: 2026-03-10"), []],
    [reply(301, "", { location: "/moved" }), ["article-not-canonical"]],
    [tagged("nofollow, noindex"), ["article-noindex"]],
    [tagged(["otherbot: noindex", "googlebot: nofollow, none"]), ["article-noindex"]],
    [tagged("otherbot: nofollow, noindex"), []],
    [tagged("max-image-preview: none, unavailable_after: 25 Jun 2030 15:00:00 GMT"), []],
  ])("are compared (%#)", async (route, rules) => {
    expect(await read(route)).toMatchObject({ rules, pages: { compared: 2, skipped: 0 } });
  });

  test.each([
    [reply(402), /402/],
    [reply(451), /451/],
    [reply(500), /500/],
    [html(`${"<div>".repeat(600)}<h1>`), /512 levels/],
    [redirect("/login"), /login/],
    [redirect("/moved"), /paywall/],
    [reply(200, "%PDF", { "content-type": "application/pdf" }), /not HTML/],
  ])("are skipped, with the reason (%#)", async (route, reason) => {
    expect(await read(route)).toMatchObject({
      rules: [],
      pages: { compared: 1, skipped: 1 },
      skipped: [{ reason: expect.stringMatching(reason) }],
    });
  });

  test("a noindex header on every page is a fault only on an origin in site", async () => {
    expect((await read(tagged("noindex"), tagged("noindex"))).rules).toEqual([]);
    expect((await read(tagged("noindex"), tagged("noindex"), (site) => ({ site }))).rules).toEqual(["article-noindex"]);
  });

  test("may all name production as canonical, on a preview that writes its own host", async () => {
    const naming = (id) => html(`<link rel=canonical href="${SITE}/story/${id}">`);
    expect((await read(naming(2), naming(1))).rules).toEqual([]);
    expect((await read(naming(3), naming(1))).rules).toEqual(["article-not-canonical"]);
  });

  test("are not asked for once the server has stopped answering", async () => {
    const site = await serve(() => ({
      "/news.xml": many(50),
      "/robots.txt": "",
      "*": (request) => request.socket.end("?"),
    }));
    expect((await gate({}, { sitemaps: `${site.origin}/news.xml`, site: SITE, "check-articles": 50 })).pages).toEqual({
      compared: 0,
      skipped: 50,
    });
    expect(site.requests.length).toBeLessThan(25);
  });

  test("no more than asked are read, a few at a time, and from the preview", async () => {
    let [open, most] = [0, 0];
    const slow = (_, response) => {
      most = Math.max(most, ++open);
      setTimeout(() => open-- && response.end(TEXT), 10);
    };
    const site = await serve(() => ({
      "/news.xml": urlset(
        range(40)
          .reverse()
          .map((id) => entry(id)),
      ),
      "/robots.txt": reply(404),
      "*": slow,
    }));
    await gate({}, { sitemaps: `${site.origin}/news.xml`, site: SITE, "check-articles": 30 });
    const pages = site.paths().filter((path) => path.startsWith("/story/"));
    expect(pages).toHaveLength(30);
    expect(pages).toEqual(expect.arrayContaining([...range(15), 40].map((id) => `/story/${id}`)));
    expect(most).toBeLessThanOrEqual(12);
  });
});
