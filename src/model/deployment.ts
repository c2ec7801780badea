import type { Place } from "./location.js";

export interface Failure {
  /** Continues a sentence that begins with the file's name, and gives a remedy if there is one. */
  reason: string;
  /** `foreign`: it is on a host that the user did not name. */
  kind: "absent" | "denied" | "redirected" | "foreign" | "broken";
  status?: number;
  /** Where a redirect that was not followed leads. */
  location?: string;
  isLoop?: true;
  /** Its host had been given up on. */
  wasNotAsked?: true;
}

/** Where a link is read from. With a failure, it is not to be read at all. */
export type Destination = Place & { failure?: Failure };

/** One site as it is served or will be. It is decided once, from evidence, and everything else asks it. */
export interface Deployment {
  /** `self`: without `site`, a URL whose articles name its own origin may be production or a preview. */
  kind: "folder" | "server" | "preview" | "production" | "self";
  /** The folder or the URL that holds the site. */
  root: string;
  /** The path that the site is under: at a URL its own, and in a folder the one that it will have. It ends in a slash. */
  base: string;
  /** The origin that its articles have for the public. */
  publicOrigin: string | undefined;
  /** Only a build writes its files, so none of them is a template. */
  isOutput: boolean;
  /** Where a listed sitemap is. Undefined if the user left it out. */
  sitemapAt: (url: string) => Destination | undefined;
  pageAt: (url: string) => Destination | undefined;
  /** The path that Google asks for, to get one of its files. */
  publicPathOf: (place: Place) => string;
}

export const isPreview = ({ kind }: Deployment): boolean => kind === "preview" || kind === "server";
