// Names a case by what it holds, so that no name changes when another case is added.
import { createHash } from "node:crypto";
import { inspect } from "node:util";
import { isGzip } from "../../src/io/body.js";
import { builtSite } from "../support/pages.js";
import { many, SITE } from "../support/sitemaps.js";

const MAX_LENGTH = 90;

const linesOf = (content) => String(content).split(/\n\s*/);
const ORDINARY_LINES = new Set([many(30), ...Object.values(builtSite("", 30))].flatMap(linesOf));
const unusualLines = (content) => [...new Set(linesOf(content))].filter((line) => !ORDINARY_LINES.has(line)).join("");

const show = (value) => inspect(value, { depth: 4, compact: true, breakLength: Infinity });

function showContent(content) {
  if (typeof content === "function") return "a large file";
  // The bytes of gzip data differ between systems.
  if (Buffer.isBuffer(content))
    return isGzip(content) ? "gzip data" : unusualLines(content.toString("latin1").replaceAll("\0", ""));
  return unusualLines(content) || describeOrdinary(content);
}

/** Every line is ordinary, so the point is which lines there are. */
function describeOrdinary(text) {
  const absent = linesOf(many(1)).filter((line) => !text.includes(line));
  const count = text.split("<url>").length - 1;
  return count === 1 && absent.length ? `without ${absent.join("")}` : `${count} entries`;
}

/** The case's `name`, or else what it `says`, its options, and the lines that a sound sitemap does not have. */
export function nameOf({ name, says, xml, files = {}, options, changed, google }) {
  if (name) return name;
  const contents = [xml, ...Object.values(files)].filter((content) => content !== undefined);
  const parts = [
    says && `says ${says}`,
    ...[options, changed, google].map((value) => value && show(value)),
    xml !== undefined && showContent(xml),
    ...Object.entries(files).map(
      ([path, content]) => `${path} ${path.endsWith(".xml") ? showContent(content) : unusualLines(content)}`,
    ),
  ];
  const whole = parts
    .filter(Boolean)
    .join(", ")
    .replaceAll(SITE, "")
    .replace(/ xmlns(:\w+)?="[^"]*"/g, "");
  const short = whole
    .replace(/[\s\p{C}]+/gu, " ")
    .slice(0, MAX_LENGTH)
    .toWellFormed();
  // Two cases may begin alike, or differ only in how many ordinary lines they have.
  const texts = contents.filter((content) => typeof content === "string");
  return `${short} #${createHash("sha256")
    .update(JSON.stringify([whole, texts]))
    .digest("hex")
    .slice(0, 4)}`;
}
