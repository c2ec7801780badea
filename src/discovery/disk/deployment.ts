// Decides from which folder a site will be served, and under which path.
import { join, resolve } from "node:path";
import type { Deployment, Destination, Failure } from "../../model/deployment.js";
import type { SiteFile } from "../../model/site.js";
import { memoize, mostCommon } from "../../shared/collections.js";
import { originOf } from "../../shared/hosts.js";
import { LIMITS } from "../../shared/limits.js";
import { quote, say } from "../../shared/message.js";
import { urlMeantBy } from "../../shared/misjoins.js";
import { folderOf, isBuilt, isUnder, percentDecoded, urlPathOf } from "../../shared/paths.js";
import { articleUrlsIn, locsIn } from "../../sitemap/locs.js";
import { isNextOutput, layersOf, rendersOtherPages, servedName } from "./folders.js";
import type { Area } from "./search.js";
import { fileInside, isInside, pathBelow } from "../../io/paths.js";

interface Mapping {
  root: string;
  base: string;
}

/** Enough links to tell one mapping from another. */
const SAMPLE = 50;
const DEEPEST_BASE = 4;

const ABSENT: Failure = {
  kind: "absent",
  reason: say`is not among the files. If a server generates it, check the running site, or add it to "exclude".`,
};

const ON_REQUEST: Failure = {
  kind: "denied",
  reason: say`was not prerendered. With "start", it is read from the server.`,
};

function decoded(segment: string): string {
  const name = percentDecoded(segment);
  return /[/\\\0]|^\.\.$/.test(name) ? segment : name;
}

const pathsOf = (urls: string[]): string[] => urls.flatMap((url) => urlPathOf(urlMeantBy(url)) ?? []);

const articleUrlsOf = (files: SiteFile[]): string[] =>
  files.flatMap(({ kind, content }) => (kind === "news" && content ? content.articleUrls : []));

const onDisk = (root: string, path: string): string => join(root, ...path.replace(/\?.*/, "").split("/").map(decoded));

const pageForms = (file: string): string[] => [file, `${file}.html`, join(file, "index.html")];

/** The file that will answer to a path below the root. */
export function fileServed(root: string, path: string, boundary: string, isPage = false): string | undefined {
  const files = layersOf(root).map((layer) => onDisk(layer, path));
  const forms = files.flatMap((file) =>
    isPage ? pageForms(file) : isNextOutput(root) ? [file, `${file}.body`] : file,
  );
  return forms.map((form) => fileInside(boundary, form)).find(Boolean);
}

/** A path outside the base has none. */
const fileFor = (path: string, { root, base }: Mapping, boundary: string, isPage: boolean): string | undefined =>
  isUnder(base, path) ? fileServed(root, path.slice(base.length), boundary, isPage) : undefined;

function prefixesOf(path: string): string[] {
  const names = folderOf(path.replace(/\/$/, "")).split("/").slice(1, -1).slice(0, DEEPEST_BASE);
  return names.map((_, index) => `/${names.slice(0, index + 1).join("/")}/`);
}

/** The folder that a home page gives as its own address. */
async function canonicalPathIn(page: string): Promise<string | undefined> {
  const { readFacts } = await import("../../pages/facts.js");
  const facts = readFacts(Buffer.from(page), { url: "http://home.invalid/", headers: {}, now: 0, withLinks: false });
  return facts?.canonical && urlPathOf(facts.canonical)?.replace(/\/?(?:index\.html)?$/, "/");
}

/**
 * The one mapping that finds most links and pages. Choosing for each link alone would let `/news.xml` stand in for an
 * absent `/de/news.xml`. A prefix is a base path only if the articles lie under it.
 */
export async function bestMapping(
  roots: string[],
  files: SiteFile[],
  inRobots: string[],
  area: Area,
): Promise<Mapping> {
  const { boundary } = area;
  async function textOf(file: string, maxBytes: number): Promise<string> {
    const answer = await area.load(area.placeOf(file), { maxBytes });
    return answer.failure ? "" : answer.body.bytes.toString();
  }
  const pageIn = memoize((file: string) => textOf(file, LIMITS.pageBytes));
  const homeIn = memoize((root: string) => fileServed(root, "", boundary, true));
  const inIndexes = files.flatMap(({ kind, content }) => (kind === "index" && content ? locsIn(content.text) : []));
  const links = [...inRobots, ...inIndexes.map(({ url }) => url)];
  const step = Math.ceil(links.length / SAMPLE);
  const sitemaps = [...new Set(pathsOf(links.filter((_, index) => index % step === 0)))];
  const articles = articleUrlsOf(files);
  // On a quiet day, only other pages may show the base path.
  const pages = pathsOf(
    (articles.length ? articles : files.flatMap(({ content }) => content?.recentUrls ?? [])).slice(0, 3),
  );
  const bases = [...new Set([...sitemaps, ...pages].flatMap(prefixesOf))].sort((a, b) => a.length - b.length);
  const found = (paths: string[], mapping: Mapping, isPage = false): string[] => [
    ...new Set(paths.flatMap((path) => fileFor(path, mapping, boundary, isPage) ?? [])),
  ];
  const candidates = [];
  for (const mapping of ["/", ...bases.slice(0, SAMPLE)].flatMap((base) => roots.map((root) => ({ root, base })))) {
    const linked = found(sitemaps, mapping);
    let certain = linked.length;
    // A wrong folder before every URL looks like a base path, but the pages do not name it, and links lead past it.
    for (const path of pages)
      for (const file of found([path], mapping, true)) {
        const home = homeIn(mapping.root);
        const link = `href="/${path.slice(mapping.base.length)}"`;
        if (mapping.base === "/" || (await pageIn(file)).includes(path)) certain++;
        else if (home && (await pageIn(home)).includes(link)) certain--;
      }
    candidates.push({ mapping, linked, certain, pages: found(pages, mapping, true).length });
  }
  candidates.sort((a, b) => b.certain - a.certain || b.pages - a.pages);
  // The listed URLs may be the very fault, so a base path that the links and the home page agree on comes first.
  for (const { mapping, linked } of candidates) {
    const { root, base } = mapping;
    const home = linked.length && !fileServed(root, base, boundary, true) && homeIn(root);
    if (home && (await canonicalPathIn(await pageIn(home))) === base) return mapping;
  }
  for (const { mapping, linked } of candidates) {
    if (mapping.base === "/") return mapping;
    const urls = [...articles];
    for (const file of linked) if (!urls.length) urls.push(...articleUrlsIn(await textOf(file, LIMITS.fileBytes)));
    const paths = pathsOf(urls);
    if (2 * paths.filter((path) => isUnder(mapping.base, path)).length > paths.length || !paths.length) return mapping;
  }
  return { root: roots[0] ?? boundary, base: "/" };
}

export function folderDeployment(mapping: Mapping, files: SiteFile[], area: Area, home: string): Deployment {
  const { workspace, boundary } = area;
  const { root, base } = mapping;
  const absentPage = rendersOtherPages(root) ? ON_REQUEST : ABSENT;

  function placeOf(path: string, isPage: boolean): Destination | undefined {
    const file = fileFor(path, mapping, boundary, isPage);
    const absent = onDisk(root, path.slice(base.length));
    if (area.isExcluded(file ?? absent)) return undefined;
    return file ? area.placeOf(file) : { ...area.placeOf(absent), failure: isPage ? absentPage : ABSENT };
  }

  // Editions that share a robots.txt list the same path on many hosts.
  const sitemapAtPath = memoize((path: string) => placeOf(path, false));

  function locate(url: string, placeAt: (path: string) => Destination | undefined): Destination | undefined {
    const path = urlPathOf(url) ?? "/";
    if (isUnder(base, path)) return placeAt(path);
    const reason = say`is outside the path that the site is served under, ${quote(encodeURI(base), Infinity)}.`;
    return { source: url, path, failure: { kind: "absent", reason } };
  }

  return {
    kind: "folder",
    root: pathBelow(workspace, root),
    base,
    publicOrigin: mostCommon(articleUrlsOf(files).flatMap((url) => originOf(urlMeantBy(url)) ?? [])),
    home,
    isOutput: isBuilt(pathBelow(workspace, root).slice(home.length)),
    sitemapAt: (url) => locate(url, sitemapAtPath),
    pageAt: (url) => locate(url, (path) => placeOf(path, true)),
    publicPathOf(place) {
      const file = resolve(workspace, (place.copiedTo ?? place).source);
      return (
        base + encodeURI(servedName(pathBelow(layersOf(root).find((layer) => isInside(layer, file)) ?? root, file)))
      );
    },
  };
}
