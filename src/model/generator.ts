/** A source file that writes the news tags, or serves what another one writes. */
export interface Generator {
  /** Relative to the workspace, and to its checkout. */
  source: string;
  path: string;
  /** The folder of its package, relative to the workspace. It is blank or ends in a slash. */
  home: string;
  /** `module`: code that something else calls. */
  kind: "route" | "template" | "script" | "module";
  /** The framework, where its conventions are known. */
  stack: string | undefined;
  /** The path that it serves or writes. A part in brackets is a parameter. */
  urlPath: string | undefined;
  /** The command that serves it, and the one that writes it to a file. */
  start: string | undefined;
  build: string | undefined;
  /** A build may leave this route's output on disk. */
  mayPrerender: boolean;
  /** It runs inside a CMS or on a database, which a job may not have. */
  needsServices: boolean;
  /** It adds news to the ordinary sitemap, which on a quiet day shows no sign of that. */
  isOrdinary: boolean;
}
