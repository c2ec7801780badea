import { ADDON_PLATFORM, currentPlatform, nativeEngine } from "./native.js";

/** libxml2 with the bundled schemas loaded. */
export interface Engine {
  name: "libxmljs2" | "libxml2-wasm";
  /** `xml` must be well-formed UTF-8 without a DOCTYPE. Only copy.ts writes it. */
  validate(xml: Buffer): { line: number; message: string }[];
}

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
