// Which of several generators wrote a sitemap. A wrong pointer is worse than none, so a tie gives none.
import { posix } from "node:path";
import type { Generator } from "../model/generator.js";
import type { Site, SiteFile } from "../model/site.js";
import { fileNameOf, projectOf } from "../shared/paths.js";
import { escapeRegExp } from "../shared/text.js";
import { importedBy, type Sources } from "./find.js";
import { isSample } from "./lines.js";
import { isServedBy } from "./routes.js";

/** `News_Sitemap.xml.gz` gives `newssitemap`. */
const lettersOf = (name: string): string => name.toLowerCase().replace(/\.(?:xml|gz).*|[^a-z\d]/g, "");

/** How likely it is that a generator wrote a file. The highest score wins. */
const SCORE = {
  ruledOut: 0,
  nothingAgainst: 1,
  agreesOnNews: 2,
  sameName: 3,
  namedByConvention: 4,
  serves: 5,
  prerenders: 6,
};

/** A file that git tracks is kept by hand, unless something is there to write it. */
function mayWriteTracked(generator: Generator, { source }: SiteFile, { checkout, importers }: Sources): boolean {
  const { kind, home, path } = generator;
  const callers = kind === "module" ? importers.filter((each) => importedBy(each, [generator], checkout).length) : [];
  const namesFile = (each: string): boolean => checkout.read(each).includes(posix.basename(source));
  if (kind === "route" || kind === "server") return false;
  // Code that only builds or reads the tags is tied to this file by its name alone.
  if (kind === "module" && !(callers.length && [path, ...callers].some(namesFile))) return false;
  const project = projectOf(source);
  if (generator.source.startsWith(project)) return true;
  // Settings may send a template's output anywhere in its package. Code has to name a folder that it is not in.
  if (kind === "template") return source.startsWith(home);
  const folder = new RegExp(`["'\`/]${escapeRegExp(posix.basename(project))}["'\`/]`);
  return [path, ...callers].some((each) => folder.test(checkout.read(each)));
}

function generatorScore(generator: Generator, file: SiteFile, site: Site, sources: Sources): number {
  const { path, urlPath, kind, stack, mayPrerender } = generator;
  const name = lettersOf(fileNameOf(file.path));
  if (sources.checkout.has(file.source) && !mayWriteTracked(generator, file, sources)) return SCORE.ruledOut;
  if (isServedBy(generator, file, site))
    return mayPrerender && file.origin === undefined ? SCORE.prerenders : SCORE.serves;
  // It serves another file. Under /api/, a rewrite may give it this one's path.
  if (kind === "route" && urlPath?.endsWith(".xml") && !urlPath.includes("/api/")) return SCORE.ruledOut;
  // Jekyll keeps a template's folder, which tells one language's from another's.
  if (kind !== "route" && path.includes("/") && file.source.endsWith(`/${path}`)) return SCORE.namedByConvention;
  // Hugo names a layout for its output format, as in home.newssitemap.xml.
  const [first, ...others] = posix.basename(path).split(".").map(lettersOf);
  if (stack === "Hugo" && others.includes(name)) return SCORE.namedByConvention;
  if (first === name || lettersOf(posix.basename(urlPath ?? "")) === name)
    return kind === "route" ? SCORE.serves : SCORE.sameName;
  return /news/i.test(name) === /news/i.test(path) ? SCORE.agreesOnNews : SCORE.nothingAgainst;
}

export function chooseGenerator(file: SiteFile, site: Site, sources: Sources): Generator | undefined {
  const { generators, checkout } = sources;
  const modules = generators.filter(({ kind }) => kind === "module");
  const scored = generators.flatMap((generator) => {
    const score = generatorScore(generator, file, site, sources);
    if (score === SCORE.ruledOut) return [];
    // If a route imports the code that writes the tags, that code gets the route's score.
    const writers = generator.writesTags ? [generator] : importedBy(generator.path, modules, checkout);
    return writers.map((writer) => ({ writer, score }));
  });
  const most = Math.max(...scored.map(({ score }) => score));
  const best = new Set(scored.filter(({ score }) => score === most).map(({ writer }) => writer));
  // A site's own layout hides its theme's, and a file with made-up articles is only a sample.
  const isSecondChoice = ({ path }: Generator): boolean =>
    /(?:^|\/)themes\//.test(path) || isSample(checkout.read(path));
  const left = [...best].filter((writer) => best.size === 1 || !isSecondChoice(writer));
  return left.length === 1 ? left[0] : undefined;
}
