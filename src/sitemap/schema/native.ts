import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import type { Engine } from "./validate.js";

/** Operating system, processor and Node ABI that the committed addon was compiled for. */
export const ADDON_PLATFORM = "linux-x64-137";

export const currentPlatform = (): string => `${process.platform}-${process.arch}-${process.versions.modules}`;

interface Document {
  validate(schema: Document): boolean;
  validationErrors: { line: number | null; message: string }[];
}

/** libxmljs2's `parseXml` is this function under another name; its other JavaScript wraps the DOM, which we never read. */
interface Addon {
  fromXml(xml: Buffer, options: { baseUrl?: string; nonet: boolean; noblanks?: boolean; compact?: boolean }): Document;
}

export function nativeEngine(schemaUrl: URL, addonUrl: URL): Engine {
  const addon = createRequire(import.meta.url)(fileURLToPath(addonUrl)) as Addon;
  const schema = addon.fromXml(readFileSync(schemaUrl), { baseUrl: schemaUrl.href, nonet: true, noblanks: true });
  return {
    name: "libxmljs2",
    validate(xml) {
      const document = addon.fromXml(xml, { nonet: true, compact: true });
      document.validate(schema);
      return document.validationErrors.map(({ line, message }) => ({ line: line ?? 0, message }));
    },
  };
}
