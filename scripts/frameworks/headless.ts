// Next.js on WordPress's REST API. It is rehearsed with the real WordPress and with the stand-in, which must agree.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { freePort } from "../../src/commands/addresses.js";
import type { Checkout, Edit } from "./checkout.js";
import { WORDPRESS_DATABASE } from "./databases.js";
import { readRehearsal } from "./recipe.js";
import { installPackages, NPM_SITE, type Site } from "./site.js";

const QUERY_FILE = "lib/wordpress.js";
const NO_PAGE_SIZE: Edit = [" per_page: PAGE_SIZE,", ""];
const TIME_OF_EDIT: Edit = ["post.date_gmt", "post.modified_gmt"];
const LOCAL_TIME: Edit = ["post.date_gmt", "post.date"];
const ESCAPED_TWICE: Edit = ["decodeHTML(post.title.rendered)", "post.title.rendered"];
const NO_PAGES: Edit = ["getPosts({ slug })", 'getPosts({ slug: "none" })'];

/** Builds take most of the time, so faults share one. Each must give a finding of its own. */
const TRIALS: { edits: Edit[]; expected: RegExp[] }[] = [
  { edits: [], expected: [] },
  {
    edits: [NO_PAGE_SIZE, TIME_OF_EDIT],
    expected: [/^warning rehearsal-cut-off: .* after 10 articles/, /^error rehearsal-differs: .* last edited/],
  },
  {
    edits: [LOCAL_TIME, ESCAPED_TWICE, NO_PAGES],
    expected: [
      /^error rehearsal-differs: .* 2 hours off/,
      /^error rehearsal-differs: .*Q&#038;A/,
      /^error article-unreachable/,
    ],
  },
];

function proveWithEachCms(checkout: Checkout): string {
  for (const { edits, expected } of TRIALS) {
    checkout.run("git checkout -- .");
    for (const edit of edits) checkout.edit(QUERY_FILE, edit);
    const rehearse = (heading: string): string[] => {
      const { findings, rehearsal } = checkout.expectReport(edits.length ? 1 : 0, readRehearsal(heading));
      if (!edits.length) assert.deepEqual([findings, rehearsal], [[], { listed: 29 }]);
      // Each run has its server on another port.
      return findings.map(({ severity, rule, message }) => `${severity} ${rule}: ${message.replace(/:\d+\//, "/")}`);
    };

    const found = rehearse("Next.js on WordPress");
    for (const pattern of expected) assert.match(found.join("\n"), new RegExp(pattern, "m"));
    assert.deepEqual(rehearse("A stand-in for the CMS"), found, "The stand-in differs from WordPress.");
  }
  return "passes a rehearsal, and fails it with no page size, the time of the last edit, a local time, a headline escaped twice and no pages, alike with WordPress and its stand-in";
}

export const NEXT_ON_WORDPRESS: Site = {
  ...NPM_SITE,
  ...WORDPRESS_DATABASE,
  example: "next-wordpress",
  template: "app/news-sitemap.xml/route.js",
  async setUp(checkout) {
    cpSync("examples/wordpress/ci", join(checkout.folder, "ci"), { recursive: true });
    installPackages(checkout);
    await WORDPRESS_DATABASE.setUp(checkout);
    // The recipe's own port may be in use here.
    checkout.env.WORDPRESS_URL = `http://127.0.0.1:${await freePort()}`;
  },
  prove: (_, checkout) => proveWithEachCms(checkout),
};
