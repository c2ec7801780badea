// Bytes to the model that rules work on.
import { fileFault, type ReadingFault } from "../model/fault.js";
import { childOf, type Content, type Element, type Entry, type ParsedSitemap, type Root } from "../model/sitemap.js";
import { publicationMoment } from "../shared/dates.js";
import { quote, say } from "../shared/message.js";
import { tag } from "../shared/text.js";
import { addressOf } from "./address.js";
import { declaredEncoding } from "./locs.js";
import { type OnElements, parse } from "./parse.js";
import { isIgnored } from "./schema/declared.js";
import { type Engine, validate } from "./schema/validate.js";

const REPLACEMENT = "\uFFFD";

const OTHER_ROOTS: Partial<Record<Root, string>> = {
  empty: "There is no content. A sitemap without articles still needs its <urlset> element.",
  html: "This is an HTML page, not a sitemap. An error page or a catch-all route has probably taken its place.",
  rss: "This is an RSS feed, not a sitemap. A news sitemap's root element is <urlset>.",
  atom: "This is an Atom feed, not a sitemap. A news sitemap's root element is <urlset>.",
  urls: "This is a list of URLs, which cannot hold news. A news sitemap is XML with the root element <urlset>.",
  json: "This is JSON, not a sitemap. A news sitemap is XML with the root element <urlset>.",
  text: "This is plain text or binary data, not a sitemap. A news sitemap is XML with the root element <urlset>.",
};

export const unread = (fileFaults: ReadingFault[]): ParsedSitemap => ({
  kind: "unread",
  fileFaults,
  offset: 0,
  entries: [],
  articles: [],
  entryElements: [],
  surplusEntries: 0,
  isEmpty: false,
  schemaFaults: [],
  refusedValues: [],
});

function encodingFaults({ text, isUtf8 }: Content): ReadingFault[] {
  const declared = declaredEncoding(text);
  const isAscii = /^(?:us-)?ascii$/i.test(declared ?? "") && !/[^\0-\x7F]/.test(text);
  if (declared !== undefined && !/^utf-?8$/i.test(declared) && !isAscii) {
    const message = say`The file declares the encoding ${quote(declared)}, but a sitemap must be UTF-8. Write it as UTF-8 and declare that.`;
    return [
      { ...fileFault("encoding-not-utf8", message, text.indexOf("<")), suggestion: isUtf8 ? "UTF-8" : undefined },
    ];
  }
  const message =
    "The file has bytes that are not UTF-8, the only encoding that a sitemap may have. Text in another encoding was probably copied in unconverted.";
  const offset = isUtf8 ? -1 : text.indexOf(REPLACEMENT);
  // Half a character at the very end is a file that was cut off, which the parser reports.
  return isUtf8 || offset === text.length - 1 ? [] : [fileFault("encoding-not-utf8", message, offset)];
}

const otherRoot = (name: string, offset?: number): ReadingFault =>
  fileFault(
    "not-a-sitemap",
    `The root element is ${tag(name)}. A sitemap's is <urlset>, and an index's <sitemapindex>.`,
    offset,
  );

/** What makes parsing pointless. */
export function findFatalFault({ text, firstTag, root, fault }: Content): ReadingFault | undefined {
  if (fault) return fault;
  if (/^\uFFFD{0,2}\0{0,3}[\s<]\0/.test(text))
    return fileFault(
      "encoding-not-utf8",
      "The file is UTF-16 or UTF-32, but a sitemap must be UTF-8. Save it as UTF-8.",
    );
  if (root === "xml") return otherRoot(firstTag);
  const message = OTHER_ROOTS[root];
  return message === undefined ? undefined : fileFault("not-a-sitemap", message);
}

function usable(parent: Element | undefined, name: string, isUtf8: boolean): Element | undefined {
  const child = childOf(parent, name);
  return child && !child.refused && (isUtf8 || !child.text.includes(REPLACEMENT)) ? child : undefined;
}

/** A class for the same reason as `TreeElement`. */
class TreeEntry implements Entry {
  offset;
  end;
  label;
  loc;
  address;
  lastmod;
  news;
  name;
  language;
  title;
  date;
  published;

  constructor(element: Element, isUtf8: boolean) {
    const news = childOf(element, "news:news");
    const publication = childOf(news, "news:publication");
    const written = childOf(element, "loc");
    this.offset = element.offset;
    this.end = element.end;
    this.label = written?.text && !written.children.length ? written.text : undefined;
    this.loc = usable(element, "loc", isUtf8);
    this.address = this.loc && addressOf(this.loc.text);
    this.lastmod = usable(element, "lastmod", isUtf8);
    this.news = news && { offset: news.offset, end: news.end };
    this.name = usable(publication, "news:name", isUtf8);
    this.language = usable(publication, "news:language", isUtf8);
    this.title = usable(news, "news:title", isUtf8);
    this.date = usable(news, "news:publication_date", isUtf8);
    this.published = this.date && publicationMoment(this.date.text);
  }
}

export function readSitemap(content: Content, engine: Engine, onElements?: OnElements): ParsedSitemap {
  const fatal = findFatalFault(content);
  if (fatal) return unread([fatal]);
  const { root, surplusEntries, ...tree } = parse(content.text, onElements);
  const fileFaults = [...encodingFaults(content), ...tree.fileFaults];
  if (!root) return unread(fileFaults);
  const kind = root.name;
  if (kind !== "urlset" && kind !== "sitemapindex")
    return unread([{ ...otherRoot(root.tag, root.offset), suggestion: content.root }]);

  const refusals = validate(root, engine);
  const entryElements = root.children.filter(({ name }) => name === (kind === "urlset" ? "url" : "sitemap"));
  const entries = entryElements.map((element) => new TreeEntry(element, content.isUtf8));
  const articles = entries.filter((entry) => entry.news);
  const isEmpty = root.children.every(isIgnored);
  return {
    kind,
    fileFaults,
    offset: root.offset,
    entries,
    articles,
    entryElements,
    surplusEntries,
    isEmpty,
    ...refusals,
  };
}
