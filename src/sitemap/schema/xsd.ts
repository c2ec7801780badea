// The XSD files as trees. They are read on each run, from beside the code, so they are the very files that libxml loads.
import { readdirSync, readFileSync } from "node:fs";
import { parserWith } from "../saxes.js";

export interface XsdNode {
  /** Without the `xs:`. */
  kind: string;
  attributes: Partial<Record<string, string>>;
  children: XsdNode[];
  text: string;
}

const folder = new URL(".", import.meta.url);

export const SCHEMA_FILES = readdirSync(folder)
  .filter((name) => name.endsWith(".xsd"))
  .sort();

function topLevelOf(file: string): XsdNode[] {
  const document: XsdNode = { kind: "", attributes: {}, children: [], text: "" };
  const open = [document];
  const parser = parserWith({
    opentag({ name, attributes }) {
      const node: XsdNode = { kind: name.replace("xs:", ""), attributes, children: [], text: "" };
      open.at(-1)?.children.push(node);
      open.push(node);
    },
    closetag: () => open.pop(),
    text: (text) => ((open.at(-1) ?? document).text += text),
  });
  parser.write(readFileSync(new URL(file, folder), "utf8")).close();
  return document.children.flatMap((schema) => schema.children);
}

/** A file's name is the prefix of what it defines, except that the sitemap protocol has none. */
const DEFINITIONS = SCHEMA_FILES.flatMap((file) => {
  const prefix = file === "sitemap.xsd" ? "" : file.replace(".xsd", ":");
  return topLevelOf(file).map((node): [string, XsdNode] => [prefix + (node.attributes.name ?? ""), node]);
});

export const ELEMENTS = DEFINITIONS.filter(([name, { kind }]) => kind === "element" && name !== "batch");

export const SIMPLE_TYPES = new Map(DEFINITIONS.filter(([, { kind }]) => kind === "simpleType"));

export const childrenOf = (node: XsdNode | undefined, kind: string): XsdNode[] =>
  node?.children.filter((child) => child.kind === kind) ?? [];
