// A quick look at a built page's bytes, to choose which of thousands are worth parsing. It may be wrong.
import { timeOrDayOf } from "../shared/date-forms.js";

/** The ends of the names under which a page gives its date, such as `datePublished` and `pubdate`. */
const DATE_NAMES = [Buffer.from("ublish"), Buffer.from('date"')];
const IN_JSON = /^ublished"\s*:\s*"([^"]{8,40})"/;
const IN_TAG = /(?:content|datetime)=["']?(\d{4}-[^"'<> ]{5,35}|\w[^"'<>]{7,40})/;
const REACH = 200;
const MOST_TRIES = 20;

function dateAt(bytes: Buffer, at: number): string | undefined {
  const after = bytes.toString("latin1", at, at + REACH);
  const before = (): string => bytes.toString("latin1", Math.max(0, at - REACH), at);
  const tag = (): string => `${before().split("<").at(-1)}${after.split(">")[0]}`;
  const date = IN_JSON.exec(after)?.[1] ?? IN_TAG.exec(tag())?.[1];
  return timeOrDayOf(date) ? date : undefined;
}

export function firstDateIn(bytes: Buffer): string | undefined {
  for (const name of DATE_NAMES)
    for (let at = -1, tries = 0; tries++ < MOST_TRIES && (at = bytes.indexOf(name, at + 1)) >= 0;) {
      const date = dateAt(bytes, at);
      if (date) return date;
    }
  return undefined;
}

/** The text of its `title`, or else of its first `h1`, with any entities still in it. */
export function titleIn(bytes: Buffer): string | undefined {
  const inHead = bytes.subarray(0, 2 ** 14).indexOf("<title");
  const at = inHead < 0 ? bytes.indexOf("<h1") : inHead;
  return at < 0 ? undefined : /^[^>]*>([^<]*)/.exec(bytes.toString("utf8", at, at + 3 * REACH))?.[1];
}
