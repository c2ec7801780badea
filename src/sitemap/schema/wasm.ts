import { readFileSync } from "node:fs";
import {
  XmlBufferInputProvider,
  XmlDocument,
  xmlRegisterInputProvider,
  XmlValidateError,
  XsdValidator,
} from "libxml2-wasm";
import type { Engine } from "./validate.js";
import { SCHEMA_FILES } from "./vocabulary.static.js";

export function wasmEngine(schemaUrl: URL): Engine {
  const files = Object.fromEntries(SCHEMA_FILES.map((name) => [name, readFileSync(new URL(name, schemaUrl))]));
  xmlRegisterInputProvider(new XmlBufferInputProvider(files));
  const schema = XmlDocument.fromBuffer(readFileSync(schemaUrl));
  const compiled = { schema, validator: XsdValidator.fromDoc(schema) }; // The validator points into its document.
  return {
    name: "libxml2-wasm",
    validate(xml) {
      const document = XmlDocument.fromBuffer(xml);
      try {
        compiled.validator.validate(document);
        return [];
      } catch (error) {
        if (error instanceof XmlValidateError) return error.details;
        throw error;
      } finally {
        document.dispose();
      }
    },
  };
}
