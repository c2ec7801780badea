// A large site on loopback that answers everything after the same delay.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { NAMESPACES } from "../../src/sitemap/namespaces.js";
import { ORIGIN, repeat, sitemap, urlset } from "./inputs.js";

export const ROUND_TRIP = 100;

const PAGE = `<!doctype html><html lang="en"><body>${'<p>The ferry <a href="/times">sails</a> at ten.</p>'.repeat(6000)}`;

export interface Publisher extends Disposable {
  origin: string;
  /** The paths that were asked for. */
  requests: string[];
}

/** 1,000 articles with pages of 300 kB and one fault, listed after 2,000 archives. It is a preview of `ORIGIN`. */
export async function publisher(): Promise<Publisher> {
  const listed = (name: string): string => `<sitemap><loc>${ORIGIN}/${name}.xml</loc></sitemap>`;
  const archive = urlset(repeat(2000, (id) => `<url><loc>${ORIGIN}/2019/story-${id}</loc></url>`));
  const files: Partial<Record<string, string>> = {
    "/robots.txt": `Sitemap: ${ORIGIN}/index.xml\n`,
    "/index.xml": `<sitemapindex xmlns="${NAMESPACES.core}">${repeat(2000, (id) => listed(`archive-${id}`))}${listed("news")}</sitemapindex>`,
    "/news.xml": sitemap(1000).replace(">en<", ">english<"),
  };
  const requests: string[] = [];
  const server = createServer(({ url = "" }, response) => {
    requests.push(url);
    const body = files[url] ?? (url.startsWith("/archive-") ? archive : url.startsWith("/2026/") ? PAGE : undefined);
    const type = body === PAGE ? "text/html" : url.endsWith(".xml") ? "application/xml" : "text/plain";
    response.statusCode = body ? 200 : 404;
    setTimeout(() => response.setHeader("content-type", type).end(body), ROUND_TRIP);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { origin, requests, [Symbol.dispose]: () => server.close() };
}
