// Finds the values in a Markdown file's front matter, and writes new ones in the same style.
import { parse as parseToml } from "smol-toml";
import { isNode, isPair, isScalar, parseDocument, visit } from "yaml";

export interface Field {
  key: string;
  /** Without its quotes. */
  value: string;
  /** As it is written. */
  source: string;
  /** The key or the TOML table that it stands under. Blank at the top. */
  group: string;
  /** Offsets in the file, of the key and of the value. */
  keyStart: number;
  start: number;
}

interface FrontMatter {
  /** Pelican's header is `plain`: it has no fences and no quotes. */
  format: "yaml" | "toml" | "plain";
  /** Its offset in the file. */
  start: number;
  text: string;
}

/** Only the start of a file is searched, which bounds the number of fields. */
const LONGEST_FRONT_MATTER = 2 ** 16;
const FENCED = /^(\s*(---|\+\+\+)[ \t]*\r?\n)([^]*?\n)\2[ \t]*(?:\r?\n|$)/;
const UNFENCED = /^(\uFEFF?)((?:\w+:.*\r?\n(?: {4}.*\r?\n)*)+)/;
const QUOTED = String.raw`"(?:\\.|[^"\\\n])*"|'(?:''|[^'\n])*'`;
/** It ends at no space, so that a run of spaces is read once. */
const UNQUOTED = String.raw`(?:.*?[^ \t\r\n])??`;
const LINE = {
  yaml: new RegExp(String.raw`^(["']?([\w-]+)["']? *:[ \t]+)(?![ \t])(${QUOTED}|${UNQUOTED}(?=[ \t]+#|[ \t]*$))`, "gm"),
  toml: new RegExp(
    String.raw`^([ \t]*["']?([\w-]+)["']?[ \t]*=[ \t]*)(?![ \t])("""[^]*?"""|'''[^]*?'''|${QUOTED}|\[[^\]]*\]?|${UNQUOTED}(?=[ \t]*(?:#|$)))`,
    "gm",
  ),
  plain: /^((\w+):[ \t]*)(?![ \t])(.*)/gm,
};

export function frontMatterOf(file: string): FrontMatter | undefined {
  const head = file.slice(0, LONGEST_FRONT_MATTER);
  const [, opening = "", fence, text] = FENCED.exec(head) ?? [];
  if (text) return { format: fence === "+++" ? "toml" : "yaml", start: opening.length, text };
  const [, mark = "", header] = UNFENCED.exec(head) ?? [];
  return header ? { format: "plain", start: mark.length, text: header } : undefined;
}

/** Fast enough for every file of a large site. It checks no syntax, and misses YAML that takes several lines. */
export function skimFields({ format, start, text }: FrontMatter): Field[] {
  const tables = format === "toml" ? [...text.matchAll(/^[ \t]*\[+(?:[\w-]+\.)*([\w-]+)\]/gm)] : [];
  return [...text.matchAll(LINE[format])].map(({ 1: lead = "", 2: key = "", 3: source = "", index }) => ({
    key,
    value: source.replace(/^["']+|(?<!["'])["']+$/g, ""),
    source,
    group: tables.findLast((table) => table.index < index)?.[1] ?? "",
    keyStart: start + index,
    start: start + index + lead.length,
  }));
}

function yamlFields({ start, text }: FrontMatter): Field[] {
  // Jekyll accepts a key that is given twice.
  const document = parseDocument(text, { uniqueKeys: false });
  if (document.errors.length) return [];
  const fields: Field[] = [];
  visit(document, {
    Pair(_, { key, value }, parents) {
      if (!isScalar(key) || !key.range || !isNode(value) || !value.range) return;
      const above = parents.findLast(isPair)?.key;
      fields.push({
        key: String(key.value),
        value: isScalar(value) && value.value !== null ? (value.source ?? "").trim() : "",
        source: text.slice(value.range[0], value.range[1]).trimEnd(),
        group: isScalar(above) ? String(above.value) : "",
        keyStart: start + key.range[0],
        start: start + value.range[0],
      });
    },
  });
  return fields;
}

/** None if the front matter cannot be parsed. */
export function parseFields(header: FrontMatter): Field[] {
  try {
    if (header.format === "toml") parseToml(header.text);
    return header.format === "yaml" ? yamlFields(header) : skimFields(header);
  } catch {
    return [];
  }
}

/** `value` in the quotes that `source` has, or in double quotes where it needs them. */
export function quoteLike(source: string, value: string, format: FrontMatter["format"]): string {
  if (format === "plain" || (/^[\w/]/.test(source) && /^[\w./:-]+$/.test(value))) return value;
  const keepsSingleQuotes = source.startsWith("'") && (format === "yaml" || !value.includes("'"));
  return keepsSingleQuotes ? `'${value.replaceAll("'", "''")}'` : JSON.stringify(value);
}
