// The sites that are proved, by name.
import { DATABASE_SITES } from "./databases.js";
import { NEXT_ON_WORDPRESS } from "./headless.js";
import { NEXT_SITES } from "./next.js";
import { installPackages, NPM_SITE, type Site } from "./site.js";

const ASTRO: Site = { ...NPM_SITE, example: "astro", template: "src/pages/news-sitemap.xml.ts" };
const JEKYLL: Site = {
  example: "jekyll",
  setUp(checkout) {
    // Jekyll takes another time only from its settings.
    const hook = 'Jekyll::Hooks.register(:site, :after_init) { |site| site.config["time"] = ENV["SITE_NOW"] }';
    checkout.run(`mkdir _plugins && echo '${hook}' > _plugins/clock.rb`);
  },
  template: "news-sitemap.xml",
  breakDate: ["date_to_xmlschema", "date_to_rfc822"],
  breakQuery: ["published > since", "published < since"],
  breakFilter: ["published > since", "published > 0"],
  breakEscaping: ["post.title | xml_escape", "post.title"],
};

export const SITES: Record<string, Site> = {
  hugo: {
    example: "hugo",
    setUp(checkout) {
      // Hugo takes another time only as a flag, and the advised command has none.
      checkout.edit("layouts/home.news.xml", ["now.", `(time (getenv "SITE_NOW")).`]);
      checkout.edit("hugo.toml", ["[outputs]", '[security.funcs]\ngetenv = ["^SITE_NOW$"]\n\n[outputs]']);
    },
    template: "layouts/home.news.xml",
    breakDate: ["2006-01-02T15:04:05Z07:00", "2 Jan 2006 15:04"],
    breakQuery: ['"gt"', '"lt"'],
    breakFilter: ['where site.RegularPages "Date" "gt" $since', "site.RegularPages"],
    breakEscaping: ["{{ .Title }}", "{{ .Title | safeHTML }}"],
  },
  jekyll: JEKYLL,
  "jekyll-no-gemfile": {
    ...JEKYLL,
    skipsRehearsal: true,
    async setUp(checkout) {
      await JEKYLL.setUp?.(checkout);
      checkout.run("rm Gemfile");
    },
  },
  eleventy: {
    ...NPM_SITE,
    example: "eleventy",
    template: "src/news-sitemap.njk",
    queryFile: "eleventy.config.js",
    breakEscaping: ["data.title", "data.title | safe"],
  },
  astro: ASTRO,
  "astro-node": {
    ...ASTRO,
    recipe: "Astro",
    skipsRehearsal: true,
    setUp(checkout) {
      checkout.edit("astro.config.js", ["import {", 'import node from "@astrojs/node";\nimport {']);
      checkout.edit("astro.config.js", ["site:", 'adapter: node({ mode: "standalone" }), site:']);
      checkout.edit(ASTRO.template, ["const TWO_DAYS", "export const prerender = false;\nconst TWO_DAYS"]);
      installPackages(checkout);
    },
  },
  sveltekit: {
    ...NPM_SITE,
    example: "sveltekit",
    recipe: "SvelteKit",
    template: "src/routes/news-sitemap.xml/+server.js",
  },
  nuxt: { ...NPM_SITE, example: "nuxt", recipe: "Nuxt", template: "server/routes/news-sitemap.xml.js" },
  "next-wordpress": NEXT_ON_WORDPRESS,
  ...NEXT_SITES,
  ...DATABASE_SITES,
};
