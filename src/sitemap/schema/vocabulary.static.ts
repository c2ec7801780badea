// What the schemas declare, read from them so that explanations cannot drift from what libxml enforces.
import { readdirSync, readFileSync } from "node:fs";
import { SaxesParser } from "saxes";

export interface Declaration {
  /** In the order of Google's schema. Empty for an element that holds a value. */
  children: string[];
  required: string[];
  /** Any value will do that is not blank. */
  isFreeText: boolean;
}

const folder = new URL(".", import.meta.url);

export const SCHEMA_FILES = readdirSync(folder)
  .filter((name) => name.endsWith(".xsd"))
  .sort();

function declarationsOf(file: string): [string, Declaration][] {
  const prefix = file === "sitemap.xsd" ? "" : file.replace(".xsd", ":");
  const declarations: [string, Declaration][] = [];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes: { name: declared, ref, minOccurs, type = "" } }) => {
    if (name !== "xs:element") return;
    if (declared)
      declarations.push([
        prefix + declared,
        { children: [], required: [], isFreeText: /:(?:Text|string)$/.test(type) },
      ]);
    const parent = declarations.at(-1)?.[1];
    if (ref) parent?.children.push(ref);
    if (ref && minOccurs !== "0") parent?.required.push(ref);
  });
  parser.write(readFileSync(new URL(file, folder), "utf8")).close();
  return declarations.filter(([name]) => name !== "batch");
}

export const VOCABULARY: Record<string, Declaration> = Object.fromEntries(SCHEMA_FILES.flatMap(declarationsOf));
