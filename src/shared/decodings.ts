// What a text says once its escapes are undone, layer by layer, and where in the text each character came from.
import { decodeHTMLStrict } from "entities/decode";

export interface Decoding {
  text: string;
  /** The offset in the original of an offset in `text`. */
  originOf: (offset: number) => number;
}

/** Enough for a URL that was encoded twice, put in XML and then quoted. */
const LAYERS = 4;

/** One character: percent-encoded, as an XML or HTML reference, or after a backslash. */
const ESCAPE =
  /%[cd][\da-f]%[89ab][\da-f]|%e[\da-f](?:%[89ab][\da-f]){2}|%f[0-4](?:%[89ab][\da-f]){3}|%[\da-f]{2}|&#?\w{1,32};|\\(?:u[\da-f]{4}|x[\da-f]{2}|t|[^a-z\d%&…])/gi;

function unescaped(escape: string): string {
  if (escape.startsWith("&")) return decodeHTMLStrict(escape);
  if (escape.startsWith("%"))
    return Buffer.from(escape.replaceAll("%", ""), "hex").toString(escape.length > 3 ? "utf8" : "latin1");
  if (escape.length > 2) return String.fromCharCode(parseInt(escape.slice(2), 16));
  return escape === "\\t" ? "\t" : escape.slice(1);
}

function peeled({ text, originOf }: Decoding): Decoding {
  // By how much the text has shrunk before each offset of the result, as far as its last escape.
  const shifts: number[] = [];
  let shift = 0;
  const result = text.replace(ESCAPE, (escape, at: number) => {
    const character = unescaped(escape);
    while (shifts.length < at - shift + character.length) shifts.push(shift);
    shift += escape.length - character.length;
    return character;
  });
  return { text: result, originOf: (offset) => originOf(offset + (shifts[offset] ?? shift)) };
}

/** The text itself comes first. */
export function decodingsOf(text: string): Decoding[] {
  let last: Decoding = { text, originOf: (offset) => offset };
  const decodings = [last];
  while (decodings.length <= LAYERS) {
    const next = peeled(last);
    if (next.text === last.text) break;
    decodings.push((last = next));
  }
  return decodings;
}
