// Writes the benchmark's input.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { LIMITS } from "../../src/shared/limits.js";
import { NAMESPACES } from "../../src/sitemap/namespaces.js";

export const NOW = "2026-03-10T12:00:00Z";

const DECLARATIONS = Object.entries(NAMESPACES).map(
  ([prefix, uri]) => `xmlns${prefix === "core" ? "" : `:${prefix}`}="${uri}"`,
);

const urlset = (body: string): string =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<urlset ${DECLARATIONS.join(" ")}>\n${body}</urlset>\n`;

const repeat = (count: number, make: (id: number) => string): string =>
  Array.from({ length: count }, (_, id) => make(id)).join("");

function article(id: number, extra = "", title = `Harbour board backs the night ferry’s return, part ${id}`): string {
  const date = new Date(Date.parse(NOW) - (id % 2000) * 61_000).toISOString().replace(".000Z", "+00:00");
  return `  <url>
    <loc>https://news.example.org/2026/03/harbour-board-backs-night-ferry-${id}</loc>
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

function write(folder: string, path: string, content: string): string {
  const file = join(folder, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

export const writeSitemaps = (folder: string, files: number, articles: number): string[] =>
  Array.from({ length: files }, (_, n) =>
    write(folder, `news-${n}.xml`, urlset(repeat(articles, (id) => article(n * articles + id)))),
  );

/** A hundred to a folder, and one in `xmlEvery` is XML, which has to be opened. */
export function writeOtherFiles(folder: string, count: number, xmlEvery: number): void {
  for (let n = 0; n < count; n++) {
    write(
      folder,
      `${n % 40}/${n % 1000}/file-${n}.${n % xmlEvery ? "html" : "xml"}`,
      '<?xml version="1.0"?>\n<resources><string/></resources>\n',
    );
  }
}

/** As many of `unit` as keep the file under the size limit, in `parts` pieces. */
const fill = (unit: string, parts = 1): string =>
  unit.repeat(Math.floor((LIMITS.fileBytes - 20_000) / parts / Buffer.byteLength(unit)));

const image = (id: number): string =>
  `<image:image><image:loc>https://img.example.org/${id}.jpg</image:loc></image:image>`;

const broken = (id: number): string =>
  article(id, `<lastmod>${"x".repeat(480)}</lastmod>`, "")
    .replace("https:", "")
    .replace("+00:00", "");

/** Files near the size limit, each hard on another part. */
export const LARGEST: Record<string, () => string> = {
  "50,000 articles with images": () => urlset(repeat(50_000, (id) => article(id, image(id).repeat(7)))),
  "50,000 articles, each broken 5 ways": () => urlset(repeat(50_000, broken)),
  "1.2 million foreign elements": () =>
    urlset(article(0, `<x xmlns="urn:x">${'<y z="0123456789abcd">0123456789abcdef</y>'.repeat(1_240_000)}</x>`)),
  "13 million unknown elements": () => urlset(article(0, fill("<a/>"))),
  "1.2 million broken links": () => urlset(article(0, fill('<xhtml:link hreflang="?" href="0123456789"/>'))),
  "only references": () => urlset(repeat(6, (id) => article(id, "", fill("&lt;", 6)))),
  "only line ends": () => urlset(repeat(6, (id) => article(id, fill("\r", 6)))),
  "only comments": () => urlset(article(0, "", fill("a<!---->"))),
};

export const writeLargest = (folder: string, make: () => string): string => write(folder, "news.xml", make());
