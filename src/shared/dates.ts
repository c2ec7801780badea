export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Google reads a news sitemap for the articles of this period. */
export const NEWS_WINDOW = 48 * HOUR;

/** The earliest and latest time that a date may mean, in milliseconds. They are equal if it has a time and a zone. */
export interface Moment {
  earliest: number;
  latest: number;
}

export const WIDEST_OFFSET = 14 * HOUR;

/** A span of local time in an unknown zone, which is anywhere from UTC+14 to UTC−12. */
export const inAnyZone = (start: number, length: number): Moment => ({
  earliest: start - WIDEST_OFFSET,
  latest: start + length + 12 * HOUR,
});

/** `Date.parse` would move 30 February into March. */
function isOnCalendar(date: string): boolean {
  const day = Number(date.slice(8, 10));
  return day <= 28 || new Date(date.slice(0, 10)).getUTCDate() === day;
}

/** Reads a date that has one of the W3C forms. Undefined if there is no such day. */
export function momentOf(date: string): Moment | undefined {
  const instant = Date.parse(date);
  if (Number.isNaN(instant) || !isOnCalendar(date)) return undefined;
  return date.includes("T") ? { earliest: instant, latest: instant } : inAnyZone(instant, DAY);
}

/** Like `momentOf`, but undefined for 1970 and before. Such a date comes from a timestamp of zero. */
export const publicationMoment = (date: string): Moment | undefined => (date < "1971" ? undefined : momentOf(date));

export const hasTime = (moment: Moment): boolean => moment.earliest === moment.latest;

/** Exactly midnight may be a plain day written as a time. */
export const isMidnight = (date: string): boolean => /T00:00(?::00(?:\.0+)?)?[Z+-]/.test(date);

export const middleOf = (moment: Moment): number => (moment.earliest + moment.latest) / 2;

/** The shortest time that can lie between two dates. */
export const gapBetween = (a: Moment, b: Moment): number => Math.max(0, a.earliest - b.latest, b.earliest - a.latest);
