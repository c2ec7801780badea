/** A source file that writes the news tags, or serves what another one writes. */
export interface Generator {
  /** Its path in the workspace, and in its own checkout. */
  readonly source: string;
  readonly path: string;
  /** The folder of its package, relative to the workspace. It is blank or ends in a slash. */
  readonly home: string;
  /**
   * Only a `route`, which answers a request, can stop a run. The other kinds are guesses
   * that choose the advice. A `server` is code that a server seems to run, and a `module` is called by other code.
   */
  readonly kind: "route" | "server" | "template" | "script" | "module";
  /** False for a route that leaves the tags to other code. */
  readonly writesTags: boolean;
  /** The framework, where its conventions are known. */
  readonly stack: string | undefined;
  /** The path that it serves or writes. A part in brackets is a parameter. */
  readonly urlPath: string | undefined;
  /** Next.js, Nuxt, SvelteKit or Astro takes that path from the file's. Any other is a guess. */
  readonly isUrlCertain: boolean;
  /** The commands that serve and build it, where they are known. */
  readonly start: string | undefined;
  readonly build: string | undefined;
  /** A build may leave this route's output on disk. */
  readonly mayPrerender: boolean;
  /** Nothing says that a build writes it to a file, so a server is needed. */
  readonly needsServer: boolean;
  /** It adds news to the ordinary sitemap, which on a quiet day shows no sign of that. */
  readonly isOrdinary: boolean;
}

/** The repository is searched only if this is called. */
export type FindGenerators = () => Promise<Generator[]>;
