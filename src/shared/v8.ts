import { setFlagsFromString } from "node:v8";

const FLAGS = [
  // What is kept of each file would make the young generation grow until it misses the processor's cache.
  "--semi-space-growth-factor=1",
  // By default the heap may grow to four times what is alive before it is collected, which breaks the bound on a run.
  "--heap-growing-percent=30",
  // Optimising libxml's WebAssembly takes longer than most runs use it, and Node waits for that before it exits.
  "--wasm-tiering-budget=1000000000",
];

/** The last version that the flags were tried with. One that lacks a flag would complain on stderr. */
const LAST_KNOWN_V8 = 13;

/** It changes the whole process, so the library must not call it. */
export function tuneV8(): void {
  if (parseInt(process.versions.v8) <= LAST_KNOWN_V8) setFlagsFromString(FLAGS.join(" "));
}
