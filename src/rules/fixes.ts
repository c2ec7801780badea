// A rule corrects one fault of a value. This file corrects its other faults too, or gives no fix if it cannot.
import type { Fault } from "../model/fault.js";
import { type Entry, entryAt } from "../model/sitemap.js";
import { isDevelopmentOrigin, namedOrigins, originOf } from "../shared/hosts.js";
import { LIMITS } from "../shared/limits.js";
import { misjoinIn } from "../shared/misjoins.js";
import { addressOf } from "../sitemap/address.js";
import { findLeftoverEscape, plainTextOf, withEscapesUndone } from "./escaping.js";
import { nameWithoutParentheses, findOtherSpelling } from "./names.js";
import { findGarbledText, repairGarbled } from "./support/garbled-text.js";
import { placeholderInText, placeholderInUrl } from "./support/placeholders.js";
import type { Context } from "./support/rule.js";
import { undoDoubleEncoding, escapeUrl, isHomePage, tidyUrl, findUnescaped } from "./support/url-forms.js";
import { withoutExtras } from "./titles.js";
import { onSite } from "./urls.js";

type Kind = "repair" | "suggestion";

/** Gives the value as its rule wants it, or nothing if that would be a guess. */
type Step = [rule: string, correct: (value: string, kind: Kind) => string | undefined];

const MOST_ROUNDS = 8;

/** One repair may uncover another fault, so the steps run until none has anything to change. */
function applySteps(fix: string, kind: Kind, steps: Step[], { isOn }: Context): string | undefined {
  const active = steps.filter(([rule]) => isOn(rule));
  let value: string | undefined = fix;
  for (let round = 0; round < MOST_ROUNDS && value && value.length <= LIMITS.urlLength; round++) {
    const before: string = value;
    for (const [, correct] of active) value &&= correct(value, kind);
    if (value === before) return value;
  }
  return undefined;
}

const rejectIf = (isFaulty: (value: string) => unknown) => (value: string) => (isFaulty(value) ? undefined : value);

function unescapeText(text: string, kind: Kind): string | undefined {
  if (!findLeftoverEscape(text)) return text;
  const plain = kind === "repair" ? withEscapesUndone(text) : plainTextOf(text);
  return plain && rejectIf(findLeftoverEscape)(plain);
}

function ungarble(text: string, kind: Kind): string | undefined {
  // If only single characters are garbled, they may be what the headline is about: "Why â€™ is in your mail".
  const meant = text.split(" ").filter(findGarbledText).map(repairGarbled);
  if (kind === "repair" && meant.length && meant.every((word) => word.replace(/\p{P}/gu, "").length < 2))
    return undefined;
  return rejectIf(findGarbledText)(repairGarbled(text).trim());
}

function urlSteps(isArticle: boolean, ownOrigin: string | undefined, { settings }: Context): Step[] {
  const { site } = settings;
  const known = [...namedOrigins(settings), ownOrigin];
  const moveToSiteIf = (isWrong: (origin: string) => boolean) => (value: string) => {
    const address = addressOf(value);
    return address && !site.includes(address.origin) && isWrong(address.origin) ? onSite(address, site) : value;
  };
  const joinAgain = (value: string): string | undefined => {
    const misjoin = misjoinIn(value, known);
    return misjoin ? (misjoin.isCertain ? misjoin.meant : undefined) : value;
  };
  const makeValid = (value: string): string | undefined => {
    // A wrapped line, or a second URL, is no part of the address.
    if (!originOf(value) || !addressOf(value) || /[\t\n\r]| https?:/.test(value)) return undefined;
    return value.replaceAll(" ", "%20");
  };
  return [
    ["text-placeholder", rejectIf(placeholderInUrl)],
    ["text-double-escaped", (value, kind) => unescapeText(undoDoubleEncoding(value), kind)],
    ["loc-misjoined", joinAgain],
    ["loc-invalid", makeValid],
    ["loc-dev-host", moveToSiteIf((origin) => isDevelopmentOrigin(origin) && origin !== ownOrigin)],
    ["loc-wrong-origin", moveToSiteIf((origin) => site.length > 0 && (isArticle || !known.includes(origin)))],
    ["loc-unescaped", (value) => rejectIf(findUnescaped)(escapeUrl(value))],
    ["loc-untidy", (value) => (isArticle ? rejectIf(isHomePage)(tidyUrl(value)) : value)],
  ];
}

const TEXT_STEPS: Step[] = [
  ["text-placeholder", rejectIf(placeholderInText)],
  // Before escapes are undone, which would turn the second half of a misread "à" into a space.
  ["text-garbled", ungarble],
  ["text-double-escaped", unescapeText],
  // A reference may stand for a character that XML does not allow.
  ["xml-malformed", rejectIf((text) => /(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/u.test(text))],
];

function completeName(fix: string, kind: Kind, context: Context): string | undefined {
  const allowed = context.settings["publication-name"];
  if (allowed.includes(fix)) return fix;
  const only = kind === "suggestion" && allowed.length === 1 ? allowed[0] : undefined;
  const own: Step = allowed.length
    ? ["news-name-mismatch", (name) => only ?? findOtherSpelling(allowed, name)]
    : ["news-name-form", (name) => rejectIf(originOf)(nameWithoutParentheses(name))];
  return applySteps(fix, kind, [...TEXT_STEPS, own], context);
}

function completeTitle(fix: string, kind: Kind, entry: Entry, context: Context): string | undefined {
  // The name in the headline may be the corrected one.
  const name = entry.name && { ...entry.name, text: completeName(entry.name.text, kind, context) ?? entry.name.text };
  const removeExtras = (title: string): string =>
    [entry, { ...entry, name }].reduce((rest, article) => withoutExtras(rest, article, kind === "repair"), title);
  return applySteps(fix, kind, [...TEXT_STEPS, ["news-title-extra", removeExtras]], context);
}

const isUrlRepair = ({ repair, element }: Fault): boolean => Boolean(repair) && element === "loc";

/** Two articles that had different URLs must not end up at one URL. */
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
  function complete({ at, element }: Fault, fix: string | undefined, kind: Kind): string | undefined {
    if (!fix || !at) return fix;
    const entry = entryAt(entries, at.offset);
    if (element === "loc" || element === "Sitemap")
      return applySteps(fix, kind, entry?.news ? articleSteps : otherSteps, context);
    if (element === "news:name") return completeName(fix, kind, context);
    return element === "news:title" && entry ? completeTitle(fix, kind, entry, context) : fix;
  }
  const all = faults.map((fault) => {
    const fix = fault.suggestion ?? fault.repair;
    // The fix of a misspelt tag is a name, and no value.
    if (fix === undefined || fault.rule === "element-unexpected") return fault;
    const [suggestion, repair] = [complete(fault, fix, "suggestion"), complete(fault, fault.repair, "repair")];
    return suggestion === fault.suggestion && repair === fault.repair ? fault : { ...fault, suggestion, repair };
  });
  return all.some(isUrlRepair) ? withoutCollisions(all, entries) : all;
}
