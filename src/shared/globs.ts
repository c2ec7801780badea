import picomatch from "picomatch";

/** The folder that a glob starts in, and the rest of it. A plain path has no rest. */
export function splitGlob(text: string): { base: string; glob: string | undefined } {
  const { base, glob, isGlob } = picomatch.scan(text);
  return { base, glob: isGlob ? glob : undefined };
}

/** Matches what a glob matches, and all that is below it. */
export function globMatcher(globs: string[]): (path: string) => boolean {
  const patterns = globs.map((glob) => glob.replace(/^\.\/|\/$/g, "")).filter(Boolean);
  // Braces and brackets may be a folder's real name, and a sitemap's extension may be in any case.
  const matches = picomatch(
    patterns.flatMap((pattern) => [pattern, `${pattern}/**`, pattern.replace(/\.xml(?=(?:\.gz)?$)/, ".[xX][mM][lL]")]),
    { dot: true },
  );
  return (path) => matches(path) || patterns.some((pattern) => path.startsWith(`${pattern}/`));
}
