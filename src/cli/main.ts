#!/usr/bin/env node
// Compiling the code takes longer than checking a small sitemap. From version 22, Node can keep the result for the next run.
const { enableCompileCache } = process.getBuiltinModule("node:module") as { enableCompileCache?: () => void };
enableCompileCache?.();
await import("./command.js");

export {};
