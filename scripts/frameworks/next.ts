// Next.js, with a route that the build renders, with one that is rendered on request, and behind a proxy.
import assert from "node:assert/strict";
import type { Checkout } from "./checkout.js";
import { installPackages, NPM_SITE, type Site } from "./site.js";

const NEXT: Site = { ...NPM_SITE, example: "next", template: "app/news-sitemap.xml/route.js" };

/** Checks builds that are already there, as in a workflow that has a build step. It leaves a harmless proxy and no build. */
function proveProxy(checkout: Checkout): void {
  checkout.run("cp variants/proxy.js . && npm run build");
  assert.match(checkout.expectExit(0).output, /news-sitemap\.xml\.body/);

  // Now the proxy gets the sitemap too, and sends it to a URL that does not exist.
  checkout.edit("proxy.js", ['"/about"', '"/:path*"']);
  checkout.run("npm run build");
  const start = /middleware[^]*"start: ([^"]+)"/.exec(checkout.expectExit(2).output)?.[1];
  assert(start, "Expected advice that names the middleware.");
  assert.match(checkout.expectExit(2, { start }).output, /\/en\/news-sitemap\.xml/);

  checkout.edit("proxy.js", ['["/en/"]', '["/en/", "/articles/", "/news-sitemap.xml", "/sitemap.xml", "/robots.txt"]']);
  checkout.run("rm -r .next");
}

export const NEXT_SITES: Record<string, Site> = {
  next: NEXT,
  "next-dynamic": {
    ...NEXT,
    recipe: "Next.js",
    skipsRehearsal: true,
    setUp(checkout) {
      checkout.edit(NEXT.template, ["force-static", "force-dynamic"]);
      installPackages(checkout);
    },
  },
  "next-proxy": {
    ...NEXT,
    recipe: "Next.js",
    skipsRehearsal: true,
    setUp(checkout) {
      installPackages(checkout);
      proveProxy(checkout);
    },
  },
};
