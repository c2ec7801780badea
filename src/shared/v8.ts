import { setFlagsFromString } from "node:v8";

/** Optimising libxml's WebAssembly takes longer than most runs use it, and Node waits for that before it exits. */
const FLAG = "--wasm-tiering-budget=1000000000";

/** The last version that the flag was tried with. One that lacks it would complain on stderr. */
const LAST_KNOWN_V8 = 13;

/** It changes the whole process, so the library must not call it. */
export function tuneV8(): void {
  if (parseInt(process.versions.v8) <= LAST_KNOWN_V8) setFlagsFromString(FLAG);
}
