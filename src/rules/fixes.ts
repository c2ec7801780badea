// A rule suggests a value, or hands over the faulty one. Here it becomes one that no rule objects to, or no fix at all.
import type { Fault } from "../model/fault.js";
import { type Entry, entryAt } from "../model/sitemap.js";
import { isDevelopmentOrigin, namedOrigins, originOf } from "../shared/hosts.js";
import { LIMITS } from "../shared/limits.js";
import { misjoinIn } from "../shared/misjoins.js";
import { addressOf } from "../sitemap/address.js";
import { leftoverIn, plainTextOf } from "./escaping.js";
import { nameWithoutParentheses } from "./names.js";
import { garbleIn, ungarbled } from "./support/mojibake.js";
import { placeholderInText, placeholderInUrl } from "./support/placeholders.js";
import type { Context } from "./support/rule.js";
import { encodedOnce, escaped, isHomePage, tidied, unescapedIn } from "./support/url-forms.js";
import { withoutExtras } from "./titles.js";
import { onSite } from "./urls.js";

/** Gives the value as its rule wants it, or nothing if that would be a guess. */
type Step = [rule: string, mend: (value: string) => string | undefined];

const MOST_ROUNDS = 8;

/** One repair may lay another fault bare, so the steps run until none has anything to change. */
function settled(fix: string, steps: Step[], { isOn }: Context): string | undefined {
  const active = steps.filter(([rule]) => isOn(rule));
  let value: string | undefined = fix;
  for (let round = 0; round < MOST_ROUNDS && value && value.length <= LIMITS.urlLength; round++) {
    const before: string = value;
    for (const [, mend] of active) value &&= mend(value);
    if (value === before) return value;
  }
  return undefined;
}

const unless = (isFaulty: (value: string) => unknown) => (value: string) => (isFaulty(value) ? undefined : value);

const unescapedText = (text: string): string | undefined =>
  leftoverIn(text) ? unless(leftoverIn)(plainTextOf(text)) : text;

function urlSteps(isArticle: boolean, ownOrigin: string | undefined, { settings }: Context): Step[] {
  const { site } = settings;
  const known = [...namedOrigins(settings), ownOrigin];
  const moved = (isAmiss: (origin: string) => boolean) => (value: string) => {
    const address = addressOf(value);
    return address && !site.includes(address.origin) && isAmiss(address.origin) ? onSite(address, site) : value;
  };
  const joined = (value: string): string | undefined => {
    const misjoin = misjoinIn(value, known);
    return misjoin ? (misjoin.isCertain ? misjoin.meant : undefined) : value;
  };
  const valid = (value: string): string | undefined => {
    // A wrapped line, or a second URL, is no part of the address.
    if (!originOf(value) || !addressOf(value) || /[\t\n\r]| https?:/.test(value)) return undefined;
    return value.replaceAll(" ", "%20");
  };
  return [
    ["text-placeholder", unless(placeholderInUrl)],
    ["text-double-escaped", (value) => unescapedText(encodedOnce(value))],
    ["loc-misjoined", joined],
    ["loc-invalid", valid],
    ["loc-dev-host", moved((origin) => isDevelopmentOrigin(origin) && origin !== ownOrigin)],
    ["loc-wrong-origin", moved((origin) => site.length > 0 && (isArticle || !known.includes(origin)))],
    ["loc-unescaped", (value) => unless(unescapedIn)(escaped(value))],
    ["loc-untidy", (value) => (isArticle ? unless(isHomePage)(tidied(value)) : value)],
  ];
}

const TEXT_STEPS: Step[] = [
  ["text-placeholder", unless(placeholderInText)],
  // Before escapes are undone, which would turn the second half of a misread "à" into a space.
  ["text-garbled", (text) => unless(garbleIn)(ungarbled(text).trim())],
  ["text-double-escaped", unescapedText],
  // A reference may stand for a character that XML does not allow.
  ["xml-malformed", unless((text) => /(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/u.test(text))],
];

function soundName(fix: string, context: Context): string | undefined {
  const allowed = context.settings["publication-name"];
  if (allowed.includes(fix)) return fix;
  const own: Step = allowed.length
    ? ["news-name-mismatch", (name) => (allowed.length === 1 ? allowed[0] : allowed.find((other) => other === name))]
    : ["news-name-form", (name) => unless(originOf)(nameWithoutParentheses(name))];
  return settled(fix, [...TEXT_STEPS, own], context);
}

function soundTitle(fix: string, entry: Entry, context: Context): string | undefined {
  // The name in the headline may be the repaired one.
  const name = entry.name && { ...entry.name, text: soundName(entry.name.text, context) ?? entry.name.text };
  const bare = (title: string): string => withoutExtras(withoutExtras(title, entry), { ...entry, name });
  return settled(fix, [...TEXT_STEPS, ["news-title-extra", bare]], context);
}

/** Two articles that were apart must not end up at one URL. */
function withholdCollisions(faults: Fault[], entries: Entry[]): void {
  const urlOf = ({ address, label }: Entry): string | undefined => (address ? address.origin + address.path : label);
  const holders = new Map(entries.map(urlOf).map((url) => [url, url]));
  for (const fault of faults) {
    const entry = fault.at && entryAt(entries, fault.at.offset);
    if (!entry || !fault.fix) continue;
    if (!holders.has(fault.fix)) holders.set(fault.fix, urlOf(entry));
    if (holders.get(fault.fix) !== urlOf(entry)) fault.fix = undefined;
  }
}

/** Completes the fixes of URLs, names and headlines among the faults of one file. */
export function completeFixes(faults: Fault[], entries: Entry[], origin: string | undefined, context: Context): void {
  const [articleSteps, otherSteps] = [urlSteps(true, origin, context), urlSteps(false, origin, context)];
  for (const fault of faults) {
    const { fix, at, element } = fault;
    if (!fix || !at || fault.isMarkupFix) continue;
    const entry = entryAt(entries, at.offset);
    if (element === "loc" || element === "Sitemap")
      fault.fix = settled(fix, entry?.news ? articleSteps : otherSteps, context);
    else if (element === "news:name") fault.fix = soundName(fix, context);
    else if (element === "news:title" && entry) fault.fix = soundTitle(fix, entry, context);
  }
  const moved = faults.filter(({ fix, element }) => fix && element === "loc");
  if (moved.length && context.isOn("loc-duplicate")) withholdCollisions(moved, entries);
}
