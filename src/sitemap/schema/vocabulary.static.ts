// What the code needs to know of the XSDs. It is read from them, so it cannot differ from what libxml enforces.
import { readdirSync, readFileSync } from "node:fs";
import { DomUtils, parseDocument } from "htmlparser2";

export interface Declaration {
  /** In the order of Google's schema. Empty for an element that holds a value. */
  children: string[];
  required: string[];
  /** The values that its type enumerates, if any. */
  choices: string[];
  /** Any value will do that is not blank. */
  isFreeText: boolean;
  /** Its type's `xs:documentation`, which completes "must be …". */
  expected?: string;
}

type XsdNode = ReturnType<typeof DomUtils.findAll>[number];

const folder = new URL(".", import.meta.url);

export const SCHEMA_FILES = readdirSync(folder)
  .filter((name) => name.endsWith(".xsd"))
  .sort();

/** The named nodes of one kind. A file's name is their prefix, except that the sitemap protocol has none. */
const definitionsOf = (kind: string): [string, XsdNode][] =>
  SCHEMA_FILES.flatMap((file) => {
    const prefix = file === "sitemap.xsd" ? "" : file.replace(".xsd", ":");
    const schema = parseDocument(readFileSync(new URL(file, folder), "utf8"), { xmlMode: true });
    const nodes = DomUtils.getElementsByTagName(kind, schema);
    return nodes.flatMap((node): [string, XsdNode][] =>
      node.attribs.name ? [[prefix + node.attribs.name, node]] : [],
    );
  });

const TYPES = new Map(definitionsOf("xs:simpleType"));

function declare(element: XsdNode): Declaration {
  const { type = "" } = element.attribs;
  const inType = (kind: string): XsdNode[] => DomUtils.getElementsByTagName(kind, TYPES.get(type) ?? []);
  const children = DomUtils.getElementsByTagName("xs:element", element.children).map(({ attribs }) => attribs);
  const expected = DomUtils.textContent(inType("xs:documentation"));
  return {
    children: children.flatMap(({ ref }) => ref ?? []),
    required: children.filter(({ minOccurs }) => minOccurs !== "0").flatMap(({ ref }) => ref ?? []),
    choices: inType("xs:enumeration").flatMap(({ attribs }) => attribs.value ?? []),
    isFreeText: type === "xs:string" || type.endsWith(":Text"),
    ...(expected && { expected }),
  };
}

export const VOCABULARY: Record<string, Declaration> = Object.fromEntries(
  definitionsOf("xs:element")
    .filter(([name]) => name !== "batch")
    .map(([name, element]) => [name, declare(element)]),
);
