import type { IncomingHttpHeaders } from "node:http";
import type { Failure } from "../model/deployment.js";
import type { Place } from "../model/location.js";
import type { ShownArticle } from "../model/page.js";
import type { Site } from "../model/site.js";
import type { ReadLimit, Body } from "./body.js";

export type Answer =
  /** From a server, `url` is the one that answered after any redirects, of which one may have been temporary. */
  | {
      body: Body;
      status?: number;
      url?: URL;
      isTemporary?: boolean;
      headers?: IncomingHttpHeaders;
      failure?: undefined;
    }
  | { failure: Failure };

/** Reads one file from the disk or from the network, so that the caller needs no code for either. */
export type Load = (place: Place, readLimit: ReadLimit) => Promise<Answer>;

/** A site from which more can be read. */
export interface OpenSite extends Site {
  load: Load;
  /** Only a folder can list all its pages. */
  glanceAtPages?: (origin: string) => ShownArticle[];
}
