// UTF-8 that was read as a legacy encoding.
import type { FaultDetails } from "../model/fault.js";
import { LIMITS } from "../shared/limits.js";
import { quote, say } from "../shared/message.js";
import { eachValue, type Rule } from "./support/rule.js";

/** Bytes 80 to 9F of Windows-1252. Some versions of Node decode that encoding as Latin-1. */
const WINDOWS = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
/** A continuation byte, as Latin-1 or Windows-1252 shows it. */
const NEXT = `[\\x80-\\xBF${WINDOWS}]`;
const CHARACTER = `(?:[Â-ß]${NEXT}|[à-ï]${NEXT}{2}|[ð-ô]${NEXT}{3})`;
/** What may rightly follow a word's last letter, as in «IRMÃ» and "PÅ…". */
const AFTER_WORD = String.raw`(?:[\xA0’–—…]|[“”‘«»›®™](?!\p{L}))`;

/** Each sign is a run that no language writes. */
const WRONG_ENCODINGS = [
  {
    encoding: "windows-1252",
    sign: new RegExp(
      [
        `(?!(?:\\p{Lu}[ŠŽ]){2})${CHARACTER}{2,}`,
        `(?<!\\p{Lu})[ÂÃ]${NEXT}|[Â-Å](?!${AFTER_WORD}|[ŠŽšž])${NEXT}|(?<=\\p{Ll})[Â-Ö]${NEXT}|È[™›˜š](?=\\p{Ll})`,
        // An "à" whose second half, a no-break space, was trimmed or made a plain one.
        "(?<=\\p{Ll})Ã(?= |$)",
        `â€${NEXT}?|â[\\x80-\\x9F‚„†ˆ‰˜œ]${NEXT}|á[º»]${NEXT}(?=\\p{L})|áº${NEXT}|ï[»¿¼¸]${NEXT}|ð[Ÿ\\x9F]${NEXT}{2}`,
      ].join("|"),
      "u",
    ),
  },
  { encoding: "windows-1250", sign: /(?<=\p{Ll})[ĂĹÄ][©ˇ¶¤Ľł§¨±‚›™Ťľş‡]|â€./u },
  { encoding: "windows-1251", sign: /(?:[РС][\u0402-\u040F\u0451-\u045F\u0490\u0491\xA0-\xBB\u2013-\u2122]){3,}|вЂ./u },
  { encoding: "macintosh", sign: /‚Ä[ôòúùìî¶]|(?<=\p{L})√[©®°≠≥∫±º∂§ß£†]/u },
];

/** Every sign starts with one of these. */
const MAY_BE_GARBLED = new RegExp(`[Â-ô]${NEXT}|Ã(?: |$)|[ĂĹÄ][ˇĽłŤľş]|[ĂĹ][^\\w ]|[РС][^а-яА-Я ]|вЂ|‚Ä|√|\\uFFFD`);

function findGarbledText(text: string): string | undefined {
  if (!MAY_BE_GARBLED.test(text)) return undefined;
  return [...WRONG_ENCODINGS.map(({ sign }) => sign), /\uFFFD/].map((sign) => sign.exec(text)?.[0]).find(Boolean);
}

function bytesOf(text: string, encoding: string): number[] {
  const characters = new TextDecoder(encoding).decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
  return Array.from(text, (character) => {
    if (encoding !== "windows-1252") return characters.indexOf(character);
    const code = character.charCodeAt(0);
    return WINDOWS.includes(character) ? 0x80 + WINDOWS.indexOf(character) : code < 256 ? code : -1;
  });
}

/** The text as it was written, if all of it was misread and no byte was lost. Otherwise the text itself. */
function repairGarbled(text: string): string {
  for (const { encoding, sign } of MAY_BE_GARBLED.test(text) ? WRONG_ENCODINGS : []) {
    const bytes = sign.test(text) ? bytesOf(text, encoding) : [-1];
    const written = new TextDecoder().decode(Uint8Array.from(bytes));
    if (!bytes.includes(-1) && !written.includes("\uFFFD")) return repairGarbled(written);
  }
  return text;
}

function fixOfGarbled(text: string): Pick<FaultDetails, "repair" | "suggestion"> {
  const meant = text.length <= LIMITS.urlLength && repairGarbled(text).trim();
  if (!meant || findGarbledText(meant)) return {};
  // If only single characters are garbled, they may be what the headline is about: "Why â€™ is in your mail".
  const words = text.split(" ").filter(findGarbledText).map(repairGarbled);
  return words.every((word) => word.replace(/\p{P}/gu, "").length < 2) ? { suggestion: meant } : { repair: meant };
}

export const textGarbled: Rule = {
  id: "text-garbled",
  severity: "warning",
  writtenIn: "content",
  title: "Text was read in the wrong encoding",
  file: eachValue(["name", "title"], (text, { name }) => {
    const garble = findGarbledText(text.slice(0, LIMITS.comparedLength));
    if (!garble) return undefined;
    const subject = text === name?.text ? "The publication's name" : "The headline";
    const cause = garble === "\uFFFD" ? "stands for a character that was lost" : "is UTF-8 read as another encoding";
    const message = say`${subject} has ${quote(garble, 20)}, which ${cause}. Read the source and the database as UTF-8.`;
    return { message, ...fixOfGarbled(text) };
  }),
};
