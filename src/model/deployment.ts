import type { Generator } from "./generator.js";
import type { Place } from "./location.js";
import type { Message } from "../shared/message.js";

export interface Failure {
  /** Continues a sentence that begins with the file's name, and gives a remedy if there is one. */
  readonly reason: Message;
  /** `foreign`: it is on a host that the user did not name. */
  readonly kind: "absent" | "denied" | "redirected" | "foreign" | "broken";
  readonly status?: number;
  /** Where a redirect that was not followed leads. */
  readonly location?: string;
  /** One of the redirects on the way there was a temporary one. */
  readonly isTemporary?: boolean;
  readonly isLoop?: true;
  /** The server refuses or drops connections. */
  readonly isDown?: true;
}

/** Where a link is read from. With a failure, it is not to be read at all. */
export type Destination = Place & { failure?: Failure | undefined };

/** The server that the gate started. */
export interface StartedServer {
  readonly origin: string;
  readonly isOnGivenPort: boolean;
  /** The paths that its site may be under, other than the root. Each ends in a slash. */
  readonly bases: readonly string[];
  readonly routes: readonly Generator[];
  /** The user did not say which of its sitemaps to check. */
  readonly isWholeSite: boolean;
}

/** One site as it is served or will be. It is decided once, from evidence, and everything else asks it. */
export interface Deployment {
  /** `self`: without `site`, a URL whose articles name its own origin may be production or a preview. */
  readonly kind: "folder" | "server" | "preview" | "production" | "self";
  /** The folder or the URL that holds the site. */
  readonly root: string;
  /** The path that the site is under: at a URL its own, and in a folder the one that it will have. It ends in a slash. */
  readonly base: string;
  /** The origin that its articles have for the public. */
  readonly publicOrigin: string | undefined;
  /** It is one sitemap that the library was given. */
  readonly isInMemory?: true;
  /** The start of `root` that says nothing of a build: `apps/out/web/`, if that is its package. */
  readonly home?: string;
  /** Only a build writes its files, so none of them is a template. */
  readonly isOutput: boolean;
  /** Whether an origin only repeats the address that a started server was asked at. That one stands for `site`. */
  readonly isOwnAddress?: (origin: string) => boolean;
  /** Where a listed sitemap is. Undefined if the user left it out. */
  readonly sitemapAt: (url: string) => Destination | undefined;
  readonly pageAt: (url: string) => Destination | undefined;
  /** The path that Google asks for, to get one of its files. */
  readonly publicPathOf: (place: Place) => string;
}

export const isPreview = ({ kind }: Deployment): boolean => kind === "preview" || kind === "server";

export const isProduction = ({ kind }: Deployment): boolean => kind === "production";

/** Only the option `site` could tell whether it is a preview or production. */
export const mayBePreview = ({ kind }: Deployment): boolean => kind === "self";

/** Only a folder can tell this before anything is read. */
export const lacksHomePage = ({ base, pageAt }: Deployment): boolean => pageAt(base)?.failure !== undefined;
