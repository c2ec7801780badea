// A rule sees one fault of one value. This file drops the fixes that would damage the file as a whole.
import type { Fault } from "../../model/fault.js";
import { type Entry, entryAt } from "../../model/sitemap.js";
import { LIMITS } from "../../shared/limits.js";
import { addressOf } from "../../sitemap/address.js";

/** A reference or a misread byte may stand for a character that XML does not allow. */
const NOT_IN_XML = /(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/u;

const isUnwritable = (fix = ""): boolean => fix.length > LIMITS.urlLength || NOT_IN_XML.test(fix);

const urlOf = ({ address, label }: Pick<Entry, "address" | "label">): string | undefined =>
  address ? address.origin + address.path : label;

export function withoutUnsafeFixes(faults: Fault[], entries: Entry[]): Fault[] {
  /** For each URL, the URL that its article has now. */
  let owners: Map<string | undefined, string | undefined> | undefined;
  function takesUrlOfAnother({ element, at, repair }: Fault): boolean {
    const entry = element === "loc" && repair && at && entryAt(entries, at.offset);
    if (!entry) return false;
    owners ??= new Map(entries.map(urlOf).map((url) => [url, url]));
    const meant = urlOf({ address: addressOf(repair), label: repair });
    if (!owners.has(meant)) owners.set(meant, urlOf(entry));
    return owners.get(meant) !== urlOf(entry);
  }
  return faults.map((fault) =>
    isUnwritable(fault.repair) || isUnwritable(fault.suggestion) || takesUrlOfAnother(fault)
      ? { ...fault, repair: undefined, suggestion: undefined }
      : fault,
  );
}
