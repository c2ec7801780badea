import { ADDON_PLATFORM, currentPlatform } from "./native.js";

/** Delays optimising libxml's WebAssembly. That takes longer than most runs, and Node would wait for it at exit. */
const FLAG = "--wasm-tiering-budget=1000000000";

/** The last version that the flag was tried with. A later one may lack the flag, and would print an error. */
const LAST_KNOWN_V8 = 13;

/** It changes the whole process, so the library must not call it. */
export function tuneV8(): void {
  if (currentPlatform() !== ADDON_PLATFORM && parseInt(process.versions.v8) <= LAST_KNOWN_V8)
    process.getBuiltinModule("node:v8").setFlagsFromString(FLAG);
}
