// A case is a sitemap, or { xml | files, options }. An invalid case may add what its first finding must hold:
// `says`, `fix`, `line`, `column`, `article`; and `count`, and the other rules that fire (`also`).
import { gate, gateFile } from "../support/gate.js";

export const normalise = (given) => (typeof given === "string" || Buffer.isBuffer(given) ? { xml: given } : given);

export async function runCase({ xml, files, options }) {
  return files ? gate(files, options) : gateFile(typeof xml === "function" ? xml() : xml, options);
}

/** Invalid cases from `[value, fix]` pairs. */
export const fixes = (make, pairs) => pairs.map(([value, fix]) => ({ xml: make(value), fix }));
