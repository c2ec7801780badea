// The sites that are proved, by name.
import { NOW } from "./checkout.js";
import { NEXT_SITES } from "./next.js";
import { NPM_SITE, type Site } from "./site.js";

export const SITES: Record<string, Site> = {
  hugo: {
    example: "hugo",
    setUp(checkout) {
      // Hugo takes another time only as a flag, and the advised command has none.
      checkout.edit("layouts/home.news.xml", ["now.", `(time "${NOW}").`]);
    },
    template: "layouts/home.news.xml",
    breakDate: ["2006-01-02T15:04:05Z07:00", "2 Jan 2006 15:04"],
    breakQuery: ['"gt"', '"lt"'],
  },
  eleventy: { ...NPM_SITE, example: "eleventy", template: "src/news-sitemap.njk", queryFile: "eleventy.config.js" },
  astro: { ...NPM_SITE, example: "astro", template: "src/pages/news-sitemap.xml.ts" },
  ...NEXT_SITES,
};
