import picomatch from "picomatch";

/** Splits a glob into its fixed folder and its pattern. For a plain path, `glob` is undefined. */
export function splitGlob(text: string): { base: string; glob: string | undefined } {
  const { base, glob, isGlob } = picomatch.scan(text);
  return { base, glob: isGlob ? glob : undefined };
}

/** Matches a path if a glob matches it or one of its folders. */
export function globMatcher(globs: string[]): (path: string) => boolean {
  const patterns = globs.map((glob) => glob.replace(/^\.\/|\/$/g, "")).filter(Boolean);
  // Braces and brackets may be a folder's real name, and a sitemap's extension may be in any case.
  const matches = picomatch(
    patterns.flatMap((pattern) => [pattern, `${pattern}/**`, pattern.replace(/\.xml(?=(?:\.gz)?$)/, ".[xX][mM][lL]")]),
    { dot: true },
  );
  return (path) => matches(path) || patterns.some((pattern) => path.startsWith(`${pattern}/`));
}
