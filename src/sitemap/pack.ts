// Articles are kept until a run ends. Their elements would take twice the file's size, so only what the file's text does
// not show is kept of them, and they are made again when a rule asks.
import type { Range } from "../model/location.js";
import type { Address, Element, Entry } from "../model/sitemap.js";
import type { Moment } from "../shared/dates.js";

const NO_CHILDREN: Element[] = [];

/** One kind of element, with a row for each entry. */
class Column {
  private readonly offsets: Int32Array;
  /** Zero where the entry has no such element. */
  private readonly ends: Int32Array;
  /** Only those that differ from the name. */
  private readonly tags: string[] = [];
  /** Only those that differ from what stands between the tags. */
  private readonly texts: string[] = [];

  constructor(
    private readonly name: string,
    private readonly fileText: string,
    elements: (Element | undefined)[],
  ) {
    this.offsets = new Int32Array(elements.length);
    this.ends = new Int32Array(elements.length);
    elements.forEach((element, row) => {
      if (!element) return;
      this.offsets[row] = element.offset;
      this.ends[row] = element.end;
      if (element.tag !== name) this.tags[row] = element.tag;
      if (element.text !== this.at(row)?.text) this.texts[row] = element.text;
    });
  }

  at(row: number): Element | undefined {
    const { name } = this;
    const offset = this.offsets[row] ?? 0;
    const end = this.ends[row];
    if (!end) return undefined;
    const tag = this.tags[row] ?? name;
    const text =
      this.texts[row] ?? this.fileText.slice(offset + tag.length + "<>".length, end - tag.length - "</>".length);
    return {
      name,
      tag,
      offset,
      end,
      text,
      textOffset: offset,
      children: NO_CHILDREN,
      attributes: undefined,
      refused: false,
    };
  }
}

type Field = "loc" | "lastmod" | "name" | "language" | "title" | "date";

class PackedEntry implements Entry {
  readonly offset: number;
  readonly end: number;
  readonly news: Range | undefined;
  readonly published: Moment | undefined;
  private readonly origin: string | undefined;
  /** These two are kept only where they differ from what `loc` says. */
  private readonly ownPath: string | undefined;
  private readonly ownLabel: string | undefined;

  constructor(
    { offset, end, news, published, label, loc, address }: Entry,
    private readonly columns: Record<Field, Column>,
    private readonly row: number,
  ) {
    this.offset = offset;
    this.end = end;
    this.news = news;
    this.published = published;
    this.origin = address?.origin;
    this.ownPath = address?.path === loc?.text.slice(address?.origin.length) ? undefined : address?.path;
    this.ownLabel = loc ? undefined : label;
  }

  get label(): string | undefined {
    return this.ownLabel ?? this.loc?.text;
  }

  get address(): Address | undefined {
    const { origin } = this;
    return origin ? { origin, path: this.ownPath ?? this.loc?.text.slice(origin.length) ?? "" } : undefined;
  }

  get loc(): Element | undefined {
    return this.columns.loc.at(this.row);
  }

  get lastmod(): Element | undefined {
    return this.columns.lastmod.at(this.row);
  }

  get name(): Element | undefined {
    return this.columns.name.at(this.row);
  }

  get language(): Element | undefined {
    return this.columns.language.at(this.row);
  }

  get title(): Element | undefined {
    return this.columns.title.at(this.row);
  }

  get date(): Element | undefined {
    return this.columns.date.at(this.row);
  }
}

/** The same entries, without the attributes of their elements. Most fields are getters, which a spread does not copy. */
export function packed(entries: Entry[], text: string): Entry[] {
  const column = (field: Field, name: string): Column =>
    new Column(
      name,
      text,
      entries.map((entry) => entry[field]),
    );
  const columns = {
    loc: column("loc", "loc"),
    lastmod: column("lastmod", "lastmod"),
    name: column("name", "news:name"),
    language: column("language", "news:language"),
    title: column("title", "news:title"),
    date: column("date", "news:publication_date"),
  };
  return entries.map((entry, row) => new PackedEntry(entry, columns, row));
}
