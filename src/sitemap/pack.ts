// Articles are kept until a run ends. As objects they would take twice the file's size, so they are kept as rows of numbers.
import type { Range } from "../model/location.js";
import type { Address, Element, Entry } from "../model/sitemap.js";
import type { Moment } from "../shared/dates.js";

/** Where each part starts in a row. A range takes two numbers, and an element four: its range, its tag and its text. */
const AT = {
  entry: 0,
  news: 2,
  label: 4,
  origin: 5,
  path: 6,
  loc: 7,
  lastmod: 11,
  name: 15,
  language: 19,
  title: 23,
  date: 27,
};
const ROW = 31;

/** In place of a string's number: it is not stored, since it follows from the file's text. */
const IMPLIED = -1;

const NO_CHILDREN: Element[] = [];

class Table {
  readonly numbers: Int32Array;
  readonly moments: Float64Array;
  /** Number 0 is a string that is absent. */
  private readonly strings: (string | undefined)[] = [undefined];

  constructor(
    private readonly text: string,
    rows: number,
  ) {
    this.numbers = new Int32Array(rows * ROW);
    this.moments = new Float64Array(rows * 2);
  }

  number(at: number): number {
    return this.numbers[at] ?? 0;
  }

  /** Undefined for an implied string too. */
  string(at: number): string | undefined {
    return this.number(at) === IMPLIED ? undefined : this.strings[this.number(at)];
  }

  element(at: number, name: string): Element | undefined {
    const tag = this.string(at + 2);
    if (tag === undefined) return undefined;
    const offset = this.number(at);
    const end = this.number(at + 1);
    const text = this.string(at + 3) ?? this.between(tag, offset, end);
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

  put(row: number, entry: Entry): void {
    const { label, loc, address, published } = entry;
    const at = row * ROW;
    this.putRange(at + AT.entry, entry);
    this.putRange(at + AT.news, entry.news);
    this.putString(at + AT.label, label, label === loc?.text);
    this.putString(at + AT.origin, address?.origin, false);
    this.putString(at + AT.path, address?.path, address?.path === loc?.text.slice(address?.origin.length));
    this.putElement(at + AT.loc, loc);
    this.putElement(at + AT.lastmod, entry.lastmod);
    this.putElement(at + AT.name, entry.name);
    this.putElement(at + AT.language, entry.language);
    this.putElement(at + AT.title, entry.title);
    this.putElement(at + AT.date, entry.date);
    this.moments[row * 2] = published?.earliest ?? NaN;
    this.moments[row * 2 + 1] = published?.latest ?? NaN;
  }

  /** What stands between the two tags of an element, if they are bare. */
  private between(tag: string, offset: number, end: number): string {
    return this.text.slice(offset + tag.length + "<>".length, end - tag.length - "</>".length);
  }

  private putRange(at: number, range: Range | undefined): void {
    this.numbers[at] = range?.offset ?? 0;
    this.numbers[at + 1] = range?.end ?? 0;
  }

  private putElement(at: number, element: Element | undefined): void {
    if (!element) return;
    const { tag, text, offset, end } = element;
    this.putRange(at, element);
    this.putString(at + 2, tag, false);
    this.putString(at + 3, text, text === this.between(tag, offset, end));
  }

  /** Neighbours share their tags and their origin. */
  private putString(at: number, value: string | undefined, isImplied: boolean): void {
    if (value === undefined) return;
    if (isImplied) this.numbers[at] = IMPLIED;
    else if (at >= ROW && value === this.string(at - ROW)) this.numbers[at] = this.number(at - ROW);
    else this.numbers[at] = this.strings.push(value) - 1;
  }
}

class PackedEntry implements Entry {
  constructor(
    private readonly table: Table,
    private readonly at: number,
  ) {}

  get offset(): number {
    return this.table.number(this.at + AT.entry);
  }

  get end(): number {
    return this.table.number(this.at + AT.entry + 1);
  }

  get news(): Range | undefined {
    const end = this.table.number(this.at + AT.news + 1);
    return end ? { offset: this.table.number(this.at + AT.news), end } : undefined;
  }

  get label(): string | undefined {
    return this.table.number(this.at + AT.label) === IMPLIED ? this.loc?.text : this.table.string(this.at + AT.label);
  }

  get address(): Address | undefined {
    const origin = this.table.string(this.at + AT.origin);
    if (origin === undefined) return undefined;
    return { origin, path: this.table.string(this.at + AT.path) ?? this.loc?.text.slice(origin.length) ?? "" };
  }

  get published(): Moment | undefined {
    const row = this.at / ROW;
    const earliest = this.table.moments[row * 2] ?? NaN;
    return Number.isNaN(earliest) ? undefined : { earliest, latest: this.table.moments[row * 2 + 1] ?? NaN };
  }

  get loc(): Element | undefined {
    return this.table.element(this.at + AT.loc, "loc");
  }

  get lastmod(): Element | undefined {
    return this.table.element(this.at + AT.lastmod, "lastmod");
  }

  get name(): Element | undefined {
    return this.table.element(this.at + AT.name, "news:name");
  }

  get language(): Element | undefined {
    return this.table.element(this.at + AT.language, "news:language");
  }

  get title(): Element | undefined {
    return this.table.element(this.at + AT.title, "news:title");
  }

  get date(): Element | undefined {
    return this.table.element(this.at + AT.date, "news:publication_date");
  }
}

/** The same entries, without the attributes of their elements. Their fields are getters, so a spread copies none. */
export function packed(entries: Entry[], text: string): Entry[] {
  const table = new Table(text, entries.length);
  return entries.map((entry, row) => {
    table.put(row, entry);
    return new PackedEntry(table, row * ROW);
  });
}
