// Django and WordPress. Their commands and options are read from the docs, so the recipes are what is tested.
import assert from "node:assert/strict";
import { join } from "node:path";
import { Checkout } from "./checkout.js";
import { type Database, startMariaDb } from "./mariadb.js";
import { prove } from "./prove.js";
import { readBlock, readRehearsal } from "./recipe.js";
import { proveRehearsal } from "./rehearsal.js";
import type { Site } from "./site.js";

interface Step {
  readonly name?: string;
  readonly run?: string;
  readonly "working-directory"?: string;
  readonly with?: Record<string, string>;
}

interface Recipe {
  /** The steps that fill the database, as lines for the shell. */
  readonly fill: string[];
  readonly options: Record<string, string>;
}

function readRecipe(heading: string): Recipe {
  const recipe = readBlock("docs/databases.md", heading) as {
    steps?: Step[];
    jobs?: Record<string, { steps: Step[] }>;
  };
  const steps = recipe.steps ?? recipe.jobs?.["news-sitemap"]?.steps ?? [];
  return {
    fill: steps
      .filter(({ name }) => name?.startsWith("Fill "))
      .map((step) => `cd ${step["working-directory"] ?? "."} && ${step.run ?? ""}`),
    // Every checkout has its clock pinned already.
    options: Object.fromEntries(Object.entries(steps.at(-1)?.with ?? {}).filter(([name]) => name !== "now")),
  };
}

/** The advice must have all these words, and `start` must be enough. The usual proof then has all the recipe's options. */
function proveAdvice(site: Site, checkout: Checkout, words: string[]): string {
  const advice = checkout.runGate({}).output;
  for (const each of words) assert(advice.includes(each), `Expected ${each} in:\n${advice}`);
  checkout.expectExit(0, { start: site.options?.start ?? "", "fail-on": "warning" });
  return prove(site, checkout);
}

/** Only a baseline that was started, and from its own files, gives all these verdicts. */
function proveBaseline(site: Site, checkout: Checkout, { fill, options }: Recipe): string {
  const expectVerdict = (expected: number, findings: string[]): void => {
    const found = checkout
      .expectReport(expected, options)
      .findings.map(({ rule, known }) => `${known ? "known" : "new"} ${rule}`);
    assert.deepEqual([...new Set(found)].sort(), findings);
  };
  const base = new Checkout(join(checkout.folder, "base"));
  checkout.run("git checkout-index --all --prefix=base/");
  base.run("git init --quiet && git add --all");
  for (const line of fill) checkout.run(line);

  expectVerdict(0, []);
  checkout.edit(site.template, site.breakDate);
  expectVerdict(1, ["new date-invalid"]);
  base.edit(site.template, site.breakDate);
  expectVerdict(0, ["known date-invalid"]);
  checkout.edit(site.queryFile ?? site.template, site.breakQuery);
  expectVerdict(1, ["new news-articles-missing"]);
  return `with ${JSON.stringify(options)}, a broken date blocks unless the baseline has it too, and an empty query blocks`;
}

/** The site once for the recipe under `name`, once for that with a baseline, and once for a rehearsal with an empty database. */
function withRecipes(name: string, site: Site, advice: string[]): Record<string, Site> {
  const { fill, options } = readRecipe(name);
  const withBaseline = readRecipe(`${name} with a baseline`);
  return {
    [site.example]: {
      ...site,
      options,
      skipsRehearsal: true,
      async setUp(checkout) {
        await site.setUp?.(checkout);
        for (const line of fill) checkout.run(line);
      },
      prove: (self, checkout) => proveAdvice(self, checkout, advice),
    },
    [`${site.example}-baseline`]: { ...site, prove: (_, checkout) => proveBaseline(site, checkout, withBaseline) },
    [`${site.example}-rehearsal`]: {
      ...site,
      prove: (_, checkout) => proveRehearsal(site, checkout, readRehearsal(name)),
    },
  };
}

const DJANGO: Site = {
  example: "django",
  template: "news/templates/news/news_sitemap.xml",
  breakDate: ['|date:"c"', ""],
  queryFile: "news/views.py",
  breakQuery: ["now - timedelta", "now + timedelta"],
  breakFilter: ["filter(published__gt=now - timedelta(days=2))", "all()"],
  breakEscaping: ["article.title", "article.title|safe"],
};

let database: Database | undefined;
export const WORDPRESS_DATABASE = {
  async setUp(checkout) {
    assert(checkout.env.WORDPRESS_DIR, "Set WORDPRESS_DIR to the folder that holds WordPress.");
    database = await startMariaDb(`${checkout.folder}-database`);
    checkout.env.DB_HOST = database.address;
  },
  cleanUp: () => database?.stop(),
} satisfies Partial<Site>;

const WORDPRESS: Site = {
  ...WORDPRESS_DATABASE,
  example: "wordpress",
  template: "wp-content/plugins/news-sitemap/news-sitemap.php",
  breakDate: ["DATE_W3C", "DATE_RSS"],
  breakQuery: ["- 2 * DAY_IN_SECONDS", "+ 2 * DAY_IN_SECONDS"],
  breakFilter: ["'date_query'", "// 'date_query'"],
  breakEscaping: ["esc_xml($post->post_title)", "$post->post_title"],
};

export const DATABASE_SITES: Record<string, Site> = {
  ...withRecipes("Django", DJANGO, [
    "(Django)",
    "/news-sitemap.xml",
    `"start: ${readRecipe("Django").options.start ?? ""}"`,
  ]),
  ...withRecipes("WordPress", WORDPRESS, ["(WordPress)", "/news-sitemap.xml", '"start: COMMAND"']),
};
