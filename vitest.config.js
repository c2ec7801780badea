import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    globalSetup: "test/support/setup.ts",
    // A worker loads src/ and libxml once, so a test must undo whatever it changes in a module or in the process.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    // Many tests only wait, for a retry or for a server.
    maxWorkers: availableParallelism() + 2,
    maxConcurrency: 8,
  },
});
