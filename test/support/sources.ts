// Generators as sites write them. They are read, never run.
import { entry, urlset } from "./sitemaps.js";

export const template = (open, close) =>
  urlset(entry(1, { loc: `${open}url${close}`, date: `${open}date${close}`, title: `${open}title${close}` }));

export const ROUTE = `export const GET = () => new Response(\`${template("${post.", "}")}\`);\n`;
export const HUGO = template("{{ .", " }}");
export const SETTING = `export default {
  transform: (_, loc) => ({
    loc,
    news: {
      title: find(loc).title,
      publicationName: "Harbour Gazette",
      publicationLanguage: "en",
      date: find(loc).date,
    },
  }),
};
`;

export const using = (name) => ({
  ".next/BUILD_ID": "",
  "package.json": JSON.stringify({ scripts: { build: "make", start: "serve" }, dependencies: { [name]: "1" } }),
});
export const NEXT = { ...using("next"), "app/news.xml/route.ts": ROUTE };
