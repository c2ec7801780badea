// Which requests wait for which. A server that holds back an answer shows it, with no clock.
import { expect, test } from "vitest";
import { gate } from "./support/gate.js";
import { html, redirect, reply, serve } from "./support/server.js";
import { many } from "./support/sitemaps.js";

const HOME = '<!doctype html><link rel="alternate" type="application/rss+xml" href="/feed">';
const FEED = '<rss version="2.0"><channel><title>News</title></channel></rss>';

const routesOf = (origin) => ({
  "/robots.txt": `Sitemap: ${origin}/news.xml`,
  "/news.xml": many(2, { origin }),
  "/": html(HOME),
  "/feed": FEED,
  "*": html("<!doctype html>"),
});
const countOf = (site, path) => site.paths().filter((each) => each === path).length;

test("the home page and its feed do not wait for robots.txt, and are asked for once", async () => {
  let onFeed;
  const feedAsked = new Promise((resolve) => (onFeed = resolve));
  const site = await serve((origin) => ({
    ...routesOf(origin),
    "/robots.txt": (...exchange) => feedAsked.then(() => reply(200, `Sitemap: ${origin}/news.xml`)(...exchange)),
    "/feed": (...exchange) => onFeed(reply(200, FEED)(...exchange)),
  }));
  const { result } = await gate({}, { sitemaps: [site.origin] });
  expect([result, countOf(site, "/"), countOf(site, "/feed")]).toEqual(["pass", 1, 1]);
});

test("a site whose pages are not checked gets no request for them", async () => {
  const site = await serve(routesOf);
  await gate({}, { sitemaps: [site.origin], "check-articles": 0 });
  expect(site.paths()).toEqual(["/robots.txt", "/news.xml"]);
});

test("a baseline is not asked for its home page", async () => {
  const [site, baseline] = [await serve(routesOf), await serve(routesOf)];
  const { result } = await gate({}, { sitemaps: [site.origin], baseline: baseline.origin });
  expect([result, baseline.paths()]).toEqual(["pass", ["/robots.txt", "/news.xml"]]);
});

test("what a redirect leads to is not asked for again, even if the redirect comes late", async () => {
  let onArticle;
  const articleAsked = new Promise((resolve) => (onArticle = resolve));
  const main = await serve((origin) => ({
    ...routesOf(origin),
    "*": (...exchange) => onArticle(html("<!doctype html>")(...exchange)),
  }));
  const toMain = (request, response) => redirect(main.origin + request.url)(request, response);
  const old = await serve(() => ({ "/": (...exchange) => articleAsked.then(() => toMain(...exchange)), "*": toMain }));
  const { result } = await gate({}, { sitemaps: [old.origin], site: [old.origin, main.origin] });
  expect([result, ...["/robots.txt", "/", "/feed"].map((path) => countOf(main, path))]).toEqual(["pass", 1, 1, 1]);
});
