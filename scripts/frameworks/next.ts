// Next.js, with a route that the build renders and with one that is rendered on request.
import { installPackages, NPM_SITE, type Site } from "./site.js";

const NEXT: Site = { ...NPM_SITE, example: "next", template: "app/news-sitemap.xml/route.js" };

export const NEXT_SITES: Record<string, Site> = {
  next: NEXT,
  "next-dynamic": {
    ...NEXT,
    recipe: "Next.js",
    setUp(checkout) {
      checkout.edit(NEXT.template, ["force-static", "force-dynamic"]);
      installPackages(checkout);
    },
  },
};
