// Tells, in any language, whether a text writes the elements of a news sitemap, and on which lines.
import { familyOf, localName } from "../model/sitemap.js";

/** Every generator has one of these in it. Two lack their first letter, which may be in either case. */
export const NEWS_WORDS = [
  "news:news",
  "news:publication",
  "ublication_date",
  "ublicationName",
  "sitemap-news/0.9",
  "addNews",
  "GoogleNewsSitemap",
];

/** What libraries call an element, where that is not its own name. */
const KEYS: Partial<Record<string, string>> = {
  "news:name": "publication_?name|sitename|name",
  "news:language": "publication_?language|language",
  "news:publication_date": "publication_?date|date",
  "news:news": "(?:google_?)?news",
  loc: "loc|url",
};

/** A generator spells out the tags, or hands a library an object with keys. */
export type Style = "tags" | "keys";

/** The ways to write an element, most certain first: a literal tag, then a builder's call; or a library's key. */
function patternsFor(element: string, style: Style, hasNamespace: boolean): RegExp[] {
  const [family, local] = [familyOf(element), localName(element).replace(/\W/g, "\\$&")];
  // title:, "title" => and :title =, but no property that is read, and no comparison.
  if (style === "keys")
    return [new RegExp(String.raw`(?<![\w.$-])["':]?(?:${KEYS[element] ?? local})["']?\s*(?::|=>|=(?!=))`, "gim")];
  // The news namespace may have any prefix, even a variable, but not that of another.
  const prefix =
    { core: "", news: String.raw`(?!image:|video:|dc:|media:|atom:)[\w\${}]{1,20}:` }[family] ?? `${family}:`;
  const calls = [
    // "news:title", xml:"news:title", but no later argument, item of a list or index.
    // The quote is looked for first, or a run of spaces would be read again from each of them.
    String.raw`(?=["'\`])(?<!["'],\s*|\[\s*)["'\`]${prefix}${local}(?:,\w+)?["'\`](?!,?\s*$)`,
    // The last argument of a call.
    String.raw`["']${prefix}${local}["']\)`,
    // The first argument of a call that a formatter has wrapped.
    String.raw`(?=["'])(?<=\w\(\s{1,80})["']${prefix}${local}["']`,
    // SubElement(news, "{%s}title" % NS), addChild("title", $title, NS), [XmlElement("title")]
    ...(hasNamespace
      ? [String.raw`(?:Element\w{0,20}|addChild|QName|XName\.Get|\bele)\([^()\n]{0,80}?["'}]${local}["']`]
      : []),
    // At the start of a line of Pug or Haml.
    String.raw`^[ \t]*%?${prefix}${local}(?=[\s=(]|$)`,
    // xml.news :title, xml['news'].title, f"{{{NEWS}}}title", QName(NEWS, "title"), xml.loc
    family === "core"
      ? String.raw`\bxml\.${local}\b`
      : String.raw`${family}[\w"'\]}%/.]{0,12}(?:[ (]:|\]\.|\}|\s*[,+]\s*["'])${local}\b`,
  ];
  return [new RegExp(String.raw`<${prefix}${local}(?=[\s>/"'\`\\{$])`, "gm"), new RegExp(calls.join("|"), "gim")];
}

const LINE_COMMENT = /^\s*(?:\/\/|\*|#(?!\{)|--\s)/;
/** How comments open and close. Elsewhere in a line, a slash and a star are more often a glob. */
const BLOCK_COMMENTS = [
  [/<!--/, /-->/],
  [/(?:^[ \t]*|\{-? ?)\/\*/, /\*\//],
  [/\{#[\s<-]/, /#\}/],
  [/\{\{!?--/, /--\}\}/],
  [/\{%-? *comment\b/, /endcomment *-?%\}/],
  [/<%(?:#|--)/, /%>/],
  [/@\*/, /\*@/],
] as const;
// One that is never closed takes the rest, so that the text is read only once.
const BLOCK_COMMENT = new RegExp(
  BLOCK_COMMENTS.map(([open, close]) => `${open.source}[^]*?(?:(${close.source})|(?![^]))`).join("|"),
  "gm",
);

/** Replaces comments with spaces, so that offsets and line numbers stay the same. */
export const withoutComments = (text: string): string =>
  text.replace(BLOCK_COMMENT, (comment, ...ends: unknown[]) =>
    ends.slice(0, BLOCK_COMMENTS.length).some(Boolean) ? comment.replace(/./g, " ") : comment,
  );

/** Code before a tag that shows that the tag is searched for and not written, as in `xml.includes("<loc>")`. */
const READS_BEFORE =
  /(?:match\w*|test|includes|indexOf|find\w*|xpath|search|compile|select\w*|getElements\w*|contains|count|split|assert\w*|expect|RegExp|replace\w*|sub)\(\s*[rbf]?["'`/#~][^"'`,]{0,20}$|[(=]\s*\/$/i;
/** The same for code after a tag, as in `<loc>(.*)` or Python's `"<loc>" in xml`. */
const READS_AFTER = /^[^<]{0,40}(?:\((?:\.[*+]|\[\^|\[\\s|\?)|["']\s+(?:not )?in )/;

export interface CodeLine {
  line: number;
  /** The line's text. */
  code: string;
}

export type Place = CodeLine & { offset: number };

/** Those that are passed over count too. A generator has far fewer. */
const MOST_MATCHES = 500;

/** `text` is `source` without its comments. */
function findMatches(pattern: RegExp, text: string, source: string): Place[] {
  const places: Place[] = [];
  let [line, counted, matches] = [1, 0, 0];
  for (const match of text.matchAll(pattern)) {
    if (++matches > MOST_MATCHES) break;
    const offset = match.index + match[0].search(/\S/);
    for (; counted < offset; counted++) if (text[counted] === "\n") line++;
    const before = text.slice(Math.max(0, offset - 300), offset).replace(/^[^]*\n/, "");
    const after = /^[^\r\n]*/.exec(text.slice(offset, offset + 300))?.[0] ?? "";
    const isComment = LINE_COMMENT.test(before + after) || before.includes(" // ");
    if (isComment || READS_BEFORE.test(before) || READS_AFTER.test(after.slice(1))) continue;
    places.push({ line, offset, code: source.slice(offset - before.length, offset + after.length) });
  }
  return places;
}

const NEWS_ELEMENTS = ["news", "publication", "name", "language", "publication_date", "title"].map(
  (name) => `news:${name}`,
);

/** A library is given a block called news, with the publication's name in it. */
const LIBRARY_SETTING =
  /\baddNews\(|new GoogleNewsSitemap|(?:\b|google)news["'\]]*\s*(?::|=>|=)[^]{0,600}?publication(?:_?name|["']?\s*(?::|=>))/i;

/** How a text writes news tags, if it does. */
export function writingStyleOf(text: string): Style | undefined {
  const written = NEWS_ELEMENTS.filter((element) => findWrites(text, element, "tags").length);
  if (written.length >= 3 && written.some((element) => element.includes("publication"))) return "tags";
  return LIBRARY_SETTING.test(text) && /sitemap|\bloc\b|\blastmod\b/i.test(text) ? "keys" : undefined;
}

export function findWrites(source: string, element: string, style: Style): Place[] {
  const text = withoutComments(source);
  for (const pattern of patternsFor(element, style, source.includes("sitemap-news/0.9"))) {
    const places = findMatches(pattern, text, source);
    if (places.length) return places;
  }
  return [];
}
