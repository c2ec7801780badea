import type { Message } from "../shared/message.js";
import type { Destination, Failure } from "./deployment.js";
import type { Generator } from "./generator.js";

/** A reason to think that Google gets a news sitemap that was not checked. A run with one does not pass. */
export type Doubt =
  | NothingFound
  /** `source` has no news tags, and the site's pages do not show a quiet day that would explain it. */
  | { kind: "not-a-quiet-day"; source: string; hasRecentArticles: boolean }
  /** A file, a folder or a robots.txt that may be or hold or list a news sitemap. */
  | { kind: "unreadable"; source: string; failure: Failure }
  /** `url` was read from `source`, which is the file of another host. */
  | { kind: "other-host"; url: string; source: string }
  /** `url` is outside the site's path, and was read from `source` inside it. */
  | { kind: "other-path"; url: string; source: string }
  /** `url` redirects to `source`, which is listed in its own right. */
  | { kind: "redirected"; url: string; source: string }
  /** `url` leads to a template, and no output has that file. */
  | { kind: "unrendered"; url: string; source: string }
  /** A search found no output of this route. `leftover` is what it found instead, in the route's package. */
  | {
      kind: "unchecked-route";
      route: Generator;
      leftover: string | undefined;
      /** Of other packages: what to name in `sitemaps` to keep their files checked, and their routes without output. */
      otherOutputs: string[];
      otherRoutes: Generator[];
    }
  /** On the started server, this route gave no sitemap. `answer` continues a sentence that begins with its path. */
  | { kind: "route-without-sitemap"; route: Generator; answer: Message; failure: Failure | undefined }
  /** Next.js may not answer with `source`, or with its lack. `start` is the command that serves that package. */
  | { kind: "next-rule"; source: string; isPresent: boolean; rule: NextRule; start: string; otherOutputs: string[] }
  /** A rehearsal tried nothing. `models` is undefined where a function was given the articles. */
  | { kind: "no-test-article"; models: string[] | undefined }
  /** The user asked for pages to be compared, and none could be. */
  | { kind: "no-page-read"; url: string; reason: Message }
  | { kind: "fetch-limit"; target: string; unexamined: number }
  /** The checking of a file stopped early, and no finding that can be acted on says so. */
  | { kind: "unfinished"; source: string; why: Message };

/** What stands between a request for `url` and a file. It is `unknown` if the build's manifests cannot be read. */
export type NextRule =
  | { kind: "redirect" | "rewrite"; url: string; from: string; to: string }
  | { kind: "middleware"; url: string }
  | { kind: "unknown" };

export interface NothingFound {
  readonly kind: "nothing-found";
  readonly target: string;
  /** The request or the file that may be why. */
  readonly failed: Destination | undefined;
  /** The sitemaps without news that are there. */
  readonly ordinary: string[];
  /** One of those that lists a news sitemap as if it were a page. */
  readonly falseIndex: { source: string; listedAsPage?: string | undefined } | undefined;
  readonly templates: string[];
  /** The URL of a news sitemap that a list names, and that is not there. */
  readonly listedUrl: string | undefined;
  readonly generators?: Generator[];
}
