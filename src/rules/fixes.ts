// A rule corrects one fault of a value. Here the value loses its other faults too, or else gets no fix at all.
import type { Fault } from "../model/fault.js";
import { type Entry, entryAt } from "../model/sitemap.js";
import { isDevelopmentOrigin, namedOrigins, originOf } from "../shared/hosts.js";
import { LIMITS } from "../shared/limits.js";
import { misjoinIn } from "../shared/misjoins.js";
import { addressOf } from "../sitemap/address.js";
import { leftoverIn, plainTextOf } from "./escaping.js";
import { nameWithoutParentheses, spellingAmong } from "./names.js";
import { garbleIn, ungarbled } from "./support/mojibake.js";
import { placeholderInText, placeholderInUrl } from "./support/placeholders.js";
import type { Context } from "./support/rule.js";
import { encodedOnce, escaped, isHomePage, tidied, unescapedIn } from "./support/url-forms.js";
import { withoutExtras } from "./titles.js";
import { onSite } from "./urls.js";

type Kind = "repair" | "suggestion";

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

function soundName(fix: string, kind: Kind, context: Context): string | undefined {
  const allowed = context.settings["publication-name"];
  if (allowed.includes(fix)) return fix;
  const only = kind === "suggestion" && allowed.length === 1 ? allowed[0] : undefined;
  const own: Step = allowed.length
    ? ["news-name-mismatch", (name) => only ?? spellingAmong(allowed, name)]
    : ["news-name-form", (name) => unless(originOf)(nameWithoutParentheses(name))];
  return settled(fix, [...TEXT_STEPS, own], context);
}

function soundTitle(fix: string, kind: Kind, entry: Entry, context: Context): string | undefined {
  // The name in the headline may be the corrected one.
  const name = entry.name && { ...entry.name, text: soundName(entry.name.text, kind, context) ?? entry.name.text };
  const bare = (title: string): string =>
    [entry, { ...entry, name }].reduce((rest, article) => withoutExtras(rest, article, kind === "repair"), title);
  return settled(fix, [...TEXT_STEPS, ["news-title-extra", bare]], context);
}

const isUrlRepair = ({ repair, element }: Fault): boolean => Boolean(repair) && element === "loc";

/** Two articles that were apart must not end up at one URL. */
function withoutCollisions(faults: Fault[], entries: Entry[]): Fault[] {
  const urlOf = ({ address, label }: Entry): string | undefined => (address ? address.origin + address.path : label);
  const owners = new Map(entries.map(urlOf).map((url) => [url, url]));
  return faults.map((fault) => {
    const url = isUrlRepair(fault) && addressOf(fault.repair ?? "");
    const entry = url && fault.at && entryAt(entries, fault.at.offset);
    if (!entry) return fault;
    const meant = url.origin + url.path;
    if (!owners.has(meant)) owners.set(meant, urlOf(entry));
    return owners.get(meant) === urlOf(entry) ? fault : { ...fault, repair: undefined, suggestion: undefined };
  });
}

/** Completes the fixes of URLs, names and headlines among the faults of one file. */
export function completeFixes(
  faults: Fault[],
  entries: Entry[],
  origin: string | undefined,
  context: Context,
): Fault[] {
  const [articleSteps, otherSteps] = [urlSteps(true, origin, context), urlSteps(false, origin, context)];
  function completed({ at, element }: Fault, fix: string | undefined, kind: Kind): string | undefined {
    if (!fix || !at) return fix;
    const entry = entryAt(entries, at.offset);
    if (element === "loc" || element === "Sitemap")
      return settled(fix, entry?.news ? articleSteps : otherSteps, context);
    if (element === "news:name") return soundName(fix, kind, context);
    return element === "news:title" && entry ? soundTitle(fix, kind, entry, context) : fix;
  }
  const all = faults.map((fault) => {
    const fix = fault.suggestion ?? fault.repair;
    // The fix of a misspelt tag is a name, and no value.
    if (fix === undefined || fault.rule === "element-unexpected") return fault;
    const [suggestion, repair] = [completed(fault, fix, "suggestion"), completed(fault, fault.repair, "repair")];
    return suggestion === fault.suggestion && repair === fault.repair ? fault : { ...fault, suggestion, repair };
  });
  return all.some(isUrlRepair) ? withoutCollisions(all, entries) : all;
}
