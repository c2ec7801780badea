// A deployment's robots.txt.
import { LIMITS } from "../../limits.js";
import type { Failure, Place } from "../../site.js";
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
export const stopsGoogle = ({ kind, status = 500 }: Failure): boolean =>
  kind === "broken" && (status === 429 || status >= 500);
