import type { Address } from "../model/sitemap.js";
import { pathOf } from "../shared/paths.js";

/** A path that the URL parser would leave as it is. */
const PLAIN_PATH = /^(?:\/(?!\.)[\w.~-]*)+$/;

let lastOrigin = "";

/** Undefined for an absolute URL whose host or port is impossible. */
export function addressOf(url: string): Address | undefined {
  // Nearly every URL has its neighbour's origin and a plain path, which need no parser.
  const path = url.slice(lastOrigin.length);
  if (lastOrigin && url.startsWith(lastOrigin) && PLAIN_PATH.test(path)) return { origin: lastOrigin, path };
  const parsed = URL.parse(url);
  if (!parsed || /^\.|\.\./.test(parsed.hostname)) return undefined;
  lastOrigin = parsed.origin;
  return { origin: lastOrigin, path: pathOf(parsed) };
}
