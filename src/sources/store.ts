import type { IncomingHttpHeaders } from "node:http";
import type { Failure, Place } from "../model/site.js";
import type { Appetite, Body } from "./body.js";

export type Answer =
  /** From a server, `url` is the one that answered after any redirects. */
  { body: Body; url?: URL; headers?: IncomingHttpHeaders; failure?: undefined } | { failure: Failure };

/** Where files come from. Discovery is the same for all stores. */
export interface Store {
  load(place: Place, appetite: Appetite): Promise<Answer>;
  /** Where each of the URLs that `list` holds is to be read from; nowhere, if the user left it out. */
  resolve(list: Place, urls: string[]): (Place | undefined)[];
  /** As `resolve`, for the pages of a sitemap's articles. */
  resolvePages(sitemap: Place, urls: string[]): (Place | undefined)[];
}
