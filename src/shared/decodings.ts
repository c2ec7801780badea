// Undoes the escapes in a text, one layer at a time, so that a secret can be found and masked in any encoding.
import { decodeHTMLStrict } from "entities/decode";

interface Decoding {
  text: string;
  /** Maps an offset in `text` to the offset in the original text. */
  originalOffset: (offset: number) => number;
}

/** Enough for a URL that was encoded twice, put in XML and then quoted. */
const MAX_LAYERS = 4;

/** One character: percent-encoded, as an XML or HTML reference, or after a backslash. */
const ESCAPE =
  /%[cd][\da-f]%[89ab][\da-f]|%e[\da-f](?:%[89ab][\da-f]){2}|%f[0-4](?:%[89ab][\da-f]){3}|%[\da-f]{2}|&#?\w{1,32};|\\(?:u[\da-f]{4}|x[\da-f]{2}|t|[^a-z\d%&…])/gi;

function decodeEscape(escape: string): string {
  if (escape.startsWith("&")) return decodeHTMLStrict(escape);
  if (escape.startsWith("%"))
    return Buffer.from(escape.replaceAll("%", ""), "hex").toString(escape.length > 3 ? "utf8" : "latin1");
  if (escape.length > 2) return String.fromCharCode(parseInt(escape.slice(2), 16));
  return escape === "\\t" ? "\t" : escape.slice(1);
}

function decodeOneLayer({ text, originalOffset }: Decoding): Decoding {
  // For each offset of the result up to its last escape: how many characters were removed before it.
  const shifts: number[] = [];
  let shift = 0;
  const result = text.replace(ESCAPE, (escape, at: number) => {
    const character = decodeEscape(escape);
    while (shifts.length < at - shift + character.length) shifts.push(shift);
    shift += escape.length - character.length;
    return character;
  });
  return { text: result, originalOffset: (offset) => originalOffset(offset + (shifts[offset] ?? shift)) };
}

/** The text itself, and then the text after each further layer of decoding. */
export function decodingsOf(text: string): Decoding[] {
  let last: Decoding = { text, originalOffset: (offset) => offset };
  const decodings = [last];
  while (decodings.length <= MAX_LAYERS) {
    const next = decodeOneLayer(last);
    if (next.text === last.text) break;
    decodings.push((last = next));
  }
  return decodings;
}
