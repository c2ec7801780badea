import { ADDON_PLATFORM, currentPlatform, nativeEngine } from "./native.js";
import type { Engine } from "./validate.js";

export const SCHEMA_URL = new URL("sitemap.xsd", import.meta.url);

async function chooseEngine(): Promise<Engine> {
  if (currentPlatform() === ADDON_PLATFORM) {
    try {
      return nativeEngine(SCHEMA_URL, new URL("xmljs.node", import.meta.url));
    } catch {
      // musl, an old glibc, or --no-addons.
    }
  }
  return (await import("./wasm.js")).wasmEngine(SCHEMA_URL);
}

let engine: Promise<Engine> | undefined;

/** Once a process, since a compiled schema is never freed. */
export const loadEngine = (): Promise<Engine> => (engine ??= chooseEngine());
