// Reads a content file's front matter, and writes new values in it. Every other byte stays.
import { parse as parseToml } from "smol-toml";
import { isAlias, isMap, isNode, isScalar, isSeq, parseDocument } from "yaml";

/** `plain` has a key on each line and knows no quotes, as in Pelican, reStructuredText, AsciiDoc and Org. */
type Format = "yaml" | "toml" | "plain";

export interface Header {
  format: Format;
  /** The file from its first byte to the end of the front matter. */
  text: string;
}

export interface Field {
  /** A key below the top level has its parents before it, as in `cover.hidden`. */
  key: string;
  /** Without quotes and escapes. A list or a table is given as it is written. */
  value: string;
  /** How the value is written. For a YAML alias, how its anchor's is. */
  source: string;
  /** It is a list or a table. */
  isGroup?: boolean;
  line: number;
  /** The offsets of the value in the file. */
  start: number;
  end: number;
}

const LONGEST_HEADER = 2 ** 16;
const FENCED = /^\s*(---|\+\+\+)(\w*)[ \t]*\r?\n[^]*?\n(?=(?:\1|\.\.\.)[ \t]*(?:\r?\n|$))/;
/** JSON ends with its object, and a plain header at a blank line. */
const UNFENCED = /^\uFEFF?(?:([{[])[^]*?(?:\n[}\]]|$)|[^]*?(?=\n\r?\n|$))/;

/** Only cuts the text, so it is quick enough for every file of a large site. Parsing is not. */
export function headerOf(path: string, file: string): Header {
  const head = file.slice(0, LONGEST_HEADER);
  const [fenced, fence, language] = FENCED.exec(head) ?? [];
  if (fenced) return { format: fence === "+++" || language === "toml" ? "toml" : "yaml", text: fenced };
  const [text = "", bracket] = UNFENCED.exec(head) ?? [];
  return { format: bracket || /\.ya?ml$/i.test(path) ? "yaml" : "plain", text };
}

type Found = Omit<Field, "line">;

function yamlFields(text: string): Found[] {
  // Jekyll accepts a key that is given twice.
  const document = parseDocument(text, { uniqueKeys: false });
  if (document.errors.length) return [];
  const fieldsIn = (map: unknown, parents: string): Found[] =>
    (isMap(map) ? map.items : []).flatMap(({ key: name, value: node }) => {
      if (!isScalar(name) || !isNode(node) || !node.range) return [];
      const [key, [start, end]] = [parents + String(name.value), node.range];
      const target = isAlias(node) ? node.resolve(document) : node;
      const source = text.slice(...(target?.range?.slice(0, 2) ?? [0, 0])).trimEnd();
      const value = isScalar(target) ? (target.value === null ? "" : (target.source ?? "").trim()) : source;
      const length = text.slice(start, end).trimEnd().length;
      return [
        { key, value, source, start, end: start + length, isGroup: !isScalar(target) },
        ...fieldsIn(node, `${key}.`),
      ];
    });
  const top = document.contents;
  return (isSeq(top) ? top.items : [top]).flatMap((map) => fieldsIn(map, ""));
}

/** The TOML library gives no offsets. So a value is the shortest text that it accepts. */
function tomlValueAtStart(text: string): { source: string; value: string } {
  for (const { index } of text.matchAll(/(?<!\s)\s*[#,}\n]/g)) {
    const source = text.slice(0, index);
    try {
      const { value } = parseToml(`value = ${source}`);
      return { source, value: typeof value === "string" ? value.trim() : source };
    } catch {
      // The sign was inside the value.
    }
  }
  return { source: "", value: "" };
}

function tomlFields(text: string, offset = 0, parents = ""): Found[] {
  const tableOrKey = /#.*|^[ \t]*\[+([^[\]\n]+)\]|(?<![\w."'-])([\w."'-]+)[ \t]*=[ \t]*/gm;
  const fields: Found[] = [];
  for (let match; (match = tableOrKey.exec(text));) {
    const [, table, name] = match;
    if (table) parents = `${table.trim()}.`;
    if (!name) continue;
    const { source, value } = tomlValueAtStart(text.slice(tableOrKey.lastIndex));
    const [key, start] = [(parents + name).replace(/["']/g, ""), offset + tableOrKey.lastIndex];
    fields.push({ key, value, source, start, end: start + source.length, isGroup: /^[[{]/.test(source) });
    if (source.startsWith("{")) fields.push(...tomlFields(source, start, `${key}.`));
    tableOrKey.lastIndex += source.length;
  }
  return fields;
}

const plainFields = (text: string): Found[] =>
  [...text.matchAll(/^((?::|#\+)?([\w-]+):[ \t]*)(.*(?:\r?\n {4}.*)*)/gm)].map((match) => {
    const [all, lead = "", key = "", source = ""] = match;
    return { key, value: source.trim(), source, start: match.index + lead.length, end: match.index + all.length };
  });

/** In the order of the file. None if the front matter cannot be parsed. */
export function fieldsOf(header: Header): Field[] {
  // Line breaks take the place of the opening fence or the byte order mark, so that the offsets stay true.
  const text = header.text.replace(/^\s*(?:---|\+\+\+)\w*|^\uFEFF/, (opening) => "\n".repeat(opening.length));
  try {
    if (header.format === "toml") parseToml(text);
    const fields = { yaml: yamlFields, toml: tomlFields, plain: plainFields }[header.format](text);
    return fields.map((field) => ({ ...field, line: header.text.slice(0, field.start).split("\n").length }));
  } catch {
    return [];
  }
}

/** `value` in the quotes that `source` has, or in double quotes where it needs them. */
function quoteLike(source: string, value: string, format: Format): string {
  const needsNoQuotes = /^[\w/]/.test(source) && /^(?:[\w./+ -]|:(?! ))+$/.test(value);
  if (format === "plain" || needsNoQuotes) return value;
  const keepsSingleQuotes = source.startsWith("'") && (format === "yaml" || !value.includes("'"));
  return keepsSingleQuotes ? `'${value.replaceAll("'", "''")}'` : JSON.stringify(value);
}

/** The file with new values. A list can only be emptied. `undefined` keeps a value. */
export function withValues(
  file: string,
  format: Format,
  fields: readonly Field[],
  valueOf: (field: Field) => string | [] | undefined,
): string {
  // From the last to the first, so that the offsets stay true.
  return fields.reduceRight((text, field) => {
    const value = valueOf(field);
    if (value === undefined) return text;
    // YAML lets the dashes of a list stand at the margin, but not its brackets.
    const emptyList = text[field.start - 1] === "\n" ? "  []" : "[]";
    const written = typeof value === "string" ? quoteLike(field.source, value, format) : emptyList;
    return text.slice(0, field.start) + written + text.slice(field.end);
  }, file);
}
