// Reads robots directives as Google News does.
import { looseMomentOf } from "../shared/date-forms.js";
import { DAY } from "../shared/dates.js";

export const NEWS_CRAWLERS = ["robots", "googlebot", "googlebot-news"];

/** These take a value after a colon, which makes them look like a crawler's name. */
const WITH_VALUE = /^(?:max-[\w-]+|unavailable_after)$/;

/** Google takes any common form of date. One in an unknown form or zone gets a day's grace. */
function hasExpired(directive: string, now: number): boolean {
  const date = /unavailable_after\s*:\s*([^;]{6,100})/.exec(directive)?.[1]?.trim().toUpperCase();
  return date !== undefined && (looseMomentOf(date)?.latest ?? Date.parse(date) + DAY) < now;
}

const forbids = (directive: string, now: number): boolean =>
  hasExpired(directive, now) ||
  directive
    .replace(/:\s*[^\s;]*/g, "")
    .split(/[\s;]+/)
    .some((word) => word === "noindex" || word === "none");

/** A comma before a digit is inside a date. */
const directivesIn = (text: string): string[] => text.toLowerCase().split(/,(?!\s*\d)/);

export const saysNoindex = (content: string, now: number): boolean =>
  directivesIn(content).some((directive) => forbids(directive, now));

/** In a header, a crawler's name and a colon apply to the directives that follow. */
export function headerSaysNoindex(header: string, now: number): boolean {
  let crawler = "robots";
  return directivesIn(header).some((part) => {
    const [, name, directive = ""] = /^\s*([a-z][\w-]*)\s*:(.*)/.exec(part) ?? [];
    const namesCrawler = name !== undefined && !WITH_VALUE.test(name);
    if (namesCrawler) crawler = name;
    return NEWS_CRAWLERS.includes(crawler) && forbids(namesCrawler ? directive : part, now);
  });
}
