// Writes the benchmark's input.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { LIMITS } from "../../src/shared/limits.js";
import { NAMESPACES } from "../../src/sitemap/namespaces.js";

export const NOW = "2026-03-10T12:00:00Z";
export const ORIGIN = "https://news.example.org";

const DECLARATIONS = Object.entries(NAMESPACES).map(
  ([prefix, uri]) => `xmlns${prefix === "core" ? "" : `:${prefix}`}="${uri}"`,
);

export const urlset = (body: string): string =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<urlset ${DECLARATIONS.join(" ")}>\n${body}</urlset>\n`;

export const repeat = (count: number, make: (id: number) => string): string =>
  Array.from({ length: count }, (_, id) => make(id)).join("");

function article(id: number, extra = "", title = `Harbour board backs the night ferry’s return, part ${id}`): string {
  const date = new Date(Date.parse(NOW) - (id % 2000) * 61_000).toISOString().replace(".000Z", "+00:00");
  return `  <url>
    <loc>${ORIGIN}/2026/03/harbour-board-backs-night-ferry-${id}</loc>
    <news:news>
      <news:publication>
        <news:name>Harbour Gazette</news:name>
        <news:language>en</news:language>
      </news:publication>
      <news:publication_date>${date}</news:publication_date>
      <news:title>${title}</news:title>
    </news:news>${extra}
  </url>
`;
}

export function write(folder: string, path: string, content: string): string {
  const file = join(folder, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

export const sitemap = (articles: number, first = 0): string => urlset(repeat(articles, (id) => article(first + id)));

/** Two faults in each article, both of which `--fix` can repair. */
export const spoiled = (xml: string): string => xml.replaceAll(">en<", ">en_GB<").replaceAll(/(?<=\d)T(?=\d)/g, " ");

export const writeSitemaps = (
  folder: string,
  files: number,
  articles: number,
  change = (xml: string): string => xml,
): string[] =>
  Array.from({ length: files }, (_, n) => write(folder, `news-${n}.xml`, change(sitemap(articles, n * articles))));

export const ROUTE = "app/news-sitemap.xml/route.ts";
const BAD_DATE = "2026-03-10 09:00";

/** A Next.js site in git: a route, 1,000 posts, and code and XML up to 100,000 files. Each XML file has to be opened. */
export function writeRepository(folder: string): void {
  const code = 'export const sailing = { from: "quay", to: "island" };\n'.repeat(20);
  for (let n = 0; n < 99_000; n++) {
    const [ending, content] = n % 10 ? ["ts", code] : ["xml", "<resources><string/></resources>\n"];
    write(folder, `lib/${n % 40}/${n % 1000}/file-${n}.${ending}`, content);
  }
  for (let id = 0; id < 1000; id++)
    write(folder, `posts/harbour-board-backs-night-ferry-${id}.md`, `---\ndate: ${BAD_DATE}\n---\n`);
  write(folder, "package.json", '{ "scripts": { "start": "next start" }, "dependencies": { "next": "16" } }');
  write(folder, ROUTE, `export const GET = () => new Response(\`${urlset(article(0, "", "${title}"))}\`);\n`);
  for (const args of [
    ["init", "-q"],
    ["add", "."],
  ])
    execFileSync("git", args, { cwd: folder });
}

/** What the route might write. Five articles have the date of their post. */
export const withBadDates = (): string =>
  urlset(repeat(1000, (id) => (id % 200 ? article(id) : article(id).replace(/2026-[^<]+/, BAD_DATE))));

/** As many of `unit` as keep the file under the size limit, in `parts` pieces. */
const fill = (unit: string, parts = 1): string =>
  unit.repeat(Math.floor((LIMITS.fileBytes - 20_000) / parts / Buffer.byteLength(unit)));

const image = (id: number): string =>
  `<image:image><image:loc>https://img.example.org/${id}.jpg</image:loc></image:image>`;

const broken = (id: number): string =>
  article(id, `<lastmod>${"x".repeat(480)}</lastmod>`, "")
    .replace("https:", "")
    .replace("+00:00", "");

/** Files near the size limit, each hard on another part, with the articles (none if refused) and errors to be counted. */
export const LARGEST: Record<string, [make: () => string, articles: number, errors: number]> = {
  "50,000 articles with images": [() => urlset(repeat(50_000, (id) => article(id, image(id).repeat(7)))), 50_000, 1],
  "50,000 articles, each broken 5 ways": [() => urlset(repeat(50_000, broken)), 50_000, 200_001],
  "1.2 million foreign elements": [
    () => urlset(article(0, `<x xmlns="urn:x">${'<y z="0123456789abcd">0123456789abcdef</y>'.repeat(1_240_000)}</x>`)),
    1,
    0,
  ],
  "13 million unknown elements": [() => urlset(article(0, fill("<a/>"))), 0, 1],
  "1.2 million broken links": [() => urlset(article(0, fill('<xhtml:link hreflang="?" href="0123456789"/>'))), 0, 1],
  "only references": [() => urlset(repeat(6, (id) => article(id, "", `${id}${fill("&lt;", 6)}`))), 6, 0],
  "only line ends": [() => urlset(repeat(6, (id) => article(id, fill("\r", 6)))), 6, 0],
  "only comments": [() => urlset(article(0, "", fill("a<!---->"))), 0, 1],
};
