// Whether the routes in the repository answer on the server that the gate started.
import type { Doubt } from "../../model/doubt.js";
import type { Generator } from "../../model/generator.js";
import { checkedFilesOf, type Site, type SiteFile } from "../../model/site.js";
import { isServedBy } from "../../repository/routes.js";
import { groupBy } from "../../shared/collections.js";
import type { Message } from "../../shared/message.js";
import type { Crawl } from "../crawl.js";
import type { Target } from "./deployment.js";

/** A path with a parameter cannot be asked for. */
export const hasNoParameter = ({ urlPath }: Generator): boolean => urlPath !== undefined && !urlPath.includes("[");

export const pathUnder = (base: string, { urlPath = "" }: Generator): string => base + encodeURI(urlPath.slice(1));

/** What a server printed is described, and not quoted, since reports are public. */
function describeAnswer(file: SiteFile | undefined): Message {
  if (!file) return "has a parameter, and no sitemap that was found has such a path.";
  const what = { html: "an HTML page", json: "JSON", empty: "nothing" }[file.content?.root as string] ?? "other text";
  return file.failure?.reason ?? `answered with ${what}, and not with a sitemap.`;
}

/** The server is that of one package, which may be any of those in the repository. Its certain URLs must all answer. */
export function doubtsAboutRoutes(site: Site, { origin, base, server }: Target, { fileAt }: Crawl): Doubt[] {
  if (!server?.isWholeSite) return [];
  const checked = checkedFilesOf([site]);
  const hasAnswered = (route: Generator): boolean =>
    [base, ...server.bases].some((each) => {
      const file = fileAt(origin + pathUnder(each, route));
      // A file that failed has a finding of its own, if it is among those checked.
      return file && (file.kind === "news" || file.kind === "index" || checked.includes(file));
    }) || checked.some((file) => isServedBy(route, file, site, server.bases));
  const packages = [...groupBy(server.routes, ({ home }) => home).values()]
    .map((routes) => ({
      answered: routes.filter(hasAnswered).length,
      silent: routes.filter((route) => route.isUrlCertain && !hasAnswered(route)),
    }))
    // Where no guessed URL answered, nothing says that the server is that package's.
    .filter(({ answered, silent }) => answered || silent.length);
  if (packages.some(({ silent }) => !silent.length)) return [];
  const [likeliest] = packages.sort((a, b) => b.answered - a.answered);
  return (likeliest?.silent ?? []).map((route) => {
    const file = fileAt(origin + pathUnder(base, route));
    return { kind: "route-without-sitemap", route, answer: describeAnswer(file), failure: file?.failure };
  });
}
