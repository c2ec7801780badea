// Which of several generators wrote a sitemap. A wrong pointer is worse than none, so a tie gives none.
import { posix } from "node:path";
import type { Generator } from "../model/generator.js";
import type { Site, SiteFile } from "../model/site.js";
import { fileNameOf, projectOf } from "../shared/paths.js";
import { escapeRegExp } from "../shared/text.js";
import type { Sources } from "./find.js";
import { importedBy } from "./imports.js";
import { withoutSamples } from "./lines.js";
import { isServedBy } from "./routes.js";
import { writingStyleOf } from "./writes.js";

/** `News_Sitemap.xml.gz` gives `newssitemap`. */
const lettersOf = (name: string): string => name.toLowerCase().replace(/\.(?:xml|gz).*|[^a-z\d]/g, "");

/** How likely it is that a generator wrote a file. The highest score wins. */
const SCORE = { ruledOut: 0, nothingAgainst: 1, agreesOnNews: 2, sameName: 3, samePath: 4 };

/** A file that git tracks is kept by hand, unless a template of its project or a script is there to write it. */
function mayWriteTrackedFile(generator: Generator, { source }: SiteFile, { checkout, importers }: Sources): boolean {
  const { kind, home, path } = generator;
  const project = projectOf(source);
  const isInProject = generator.source.startsWith(project);
  if (kind === "template") return isInProject || source.startsWith(home);
  const callers = importers.filter((each) => importedBy(each, [generator], checkout).length);
  const code = [path, ...callers].map(checkout.read).join("\n");
  // A module that only builds the tags is tied to this file by its name alone.
  const writes =
    kind === "script" || (kind === "module" && callers.length > 0 && code.includes(posix.basename(source)));
  return writes && (isInProject || new RegExp(`["'\`/]${escapeRegExp(posix.basename(project))}["'\`/]`).test(code));
}

function generatorScore(generator: Generator, file: SiteFile, site: Site, sources: Sources): number {
  const { path, urlPath = "", isUrlCertain } = generator;
  if (sources.checkout.has(file.source) && !mayWriteTrackedFile(generator, file, sources)) return SCORE.ruledOut;
  // Jekyll keeps a template's folder, which tells one language's from another's.
  if (isServedBy(generator, file, site) || (path.includes("/") && file.source.endsWith(`/${path}`)))
    return SCORE.samePath;
  // It serves another file. Under /api/, a rewrite may give it this one's path.
  if (isUrlCertain && urlPath.endsWith(".xml") && !urlPath.includes("/api/")) return SCORE.ruledOut;
  // Hugo has the name in the middle, as in home.newssitemap.xml.
  const name = lettersOf(fileNameOf(file.path));
  if ([...posix.basename(path).split("."), posix.basename(urlPath)].map(lettersOf).includes(name))
    return SCORE.sameName;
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
    /(?:^|\/)themes\//.test(path) || !writingStyleOf(withoutSamples(checkout.read(path)));
  const left = [...best].filter((writer) => best.size === 1 || !isSecondChoice(writer));
  return left.length === 1 ? left[0] : undefined;
}
