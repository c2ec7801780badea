#!/usr/bin/env node
// Compiling the code takes longer than checking a small sitemap. From version 22, Node can keep the result for the next run.
// Its usual place for that is the temporary folder, which other users can write to.
const { XDG_CACHE_HOME, HOME } = process.env;
// A relative path would lead into the workspace.
const cache = [XDG_CACHE_HOME, HOME && `${HOME}/.cache`].find(
  (path) => path && process.getBuiltinModule("node:path").isAbsolute(path),
);
const { enableCompileCache } = process.getBuiltinModule("node:module") as {
  enableCompileCache?: (folder: string) => void;
};
if (cache) enableCompileCache?.(`${cache}/news-sitemap-gate/compiled`);
await import("./command.js");
