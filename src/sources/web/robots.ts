// A deployment's robots.txt.
import { LIMITS } from "../../shared/limits.js";
import { articleOriginOf, type Failure, type Place, type Robots, type SiteFile } from "../../model/site.js";
import { markupOf, rootOf } from "../../sitemap/sniff.js";
import { readRobotsTxt, type RobotsTxt } from "../robots-txt.js";
import { placeAt, type Web } from "./web.js";

export interface FetchedRobots {
  place: Place;
  /** Absent when there is none, or the site answers every path with a page. */
  content?: RobotsTxt;
  failure?: Failure;
}

export async function fetchRobots(web: Web, folder: string): Promise<FetchedRobots> {
  const place = placeAt(web.origin, `${folder}robots.txt`);
  const answer = await web.load(place, { mostBytes: LIMITS.robotsBytes });
  if (answer.failure) return { place, failure: answer.failure };
  const content = readRobotsTxt(answer.body.bytes);
  const isPage = content.text.trimStart().startsWith("<") && rootOf(markupOf(content.text)) === "html";
  return isPage ? { place } : { place, content };
}

/** Google takes any 4xx but 429 for the absence of a robots.txt, and a server's failure for a reason to stay away. */
const stopsGoogle = ({ kind, status = 500 }: Failure): boolean =>
  kind === "broken" && (status === 429 || status >= 500);

interface Governed extends Pick<Robots, "links" | "stage"> {
  web: Web;
  sitemaps: SiteFile[];
  isPreview: boolean;
}

/** What the rules get to see: nothing where there is no robots.txt. */
export function robotsOf(
  { place, content, failure }: FetchedRobots,
  { web, links, stage, sitemaps, isPreview }: Governed,
): Robots[] {
  const own = sitemaps.filter((file) => file.place.origin === web.origin && !file.failure);
  const hindrance = failure && stopsGoogle(failure) && own.length ? failure : undefined;
  if (!content && !hindrance) return [];
  const pathOf = ({ listedAs, place: { path } }: SiteFile): string =>
    isPreview ? (listedAs?.path ?? path.slice(web.base.length - 1)) : path;
  return [
    {
      ...place,
      ...(content ?? readRobotsTxt(Buffer.alloc(0))),
      failure: hindrance,
      links,
      stage,
      sitemaps: hindrance ? [] : own.map((file) => ({ file, path: pathOf(file) })),
      articleOrigin: isPreview ? articleOriginOf(own) : (own[0]?.place.servedFrom ?? web.origin),
    },
  ];
}
