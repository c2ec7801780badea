// Writes a time in the form that another date has, because a site's schema or template may take no other.
import { MINUTE } from "../shared/dates.js";
import type { Habits } from "./habits.js";

/** A day and perhaps a time at the start of a file's name, and the sign after them. */
export const DATE_IN_NAME = /^(\d{4}-\d\d?-\d\d?(?:[-_T ]\d\d[-_:.]?\d\d(?:[-_:.]?\d\d)?(?!\d))?)(?!\d)([-_])?/;
/** A day, and perhaps a time, a fraction of a second and a zone. */
const NUMERIC =
  /^(\d{4}[-/.]\d\d?[-/.]\d\d?)(?:([T ]+\d\d?:\d\d(?::\d\d)?)(\.\d+)?( ?(?:Z|UTC|GMT|([+-])(\d\d):?(\d\d)?))?)?$/i;
const WITH_MONTH_NAME = /^(?:[a-z]{3,}\.? \d\d?,?|\d\d? [a-z]{3,}) \d{4}$/i;

/** What a clock in this zone shows, as `2026-03-10 09:30:00`. */
export function clockIn(zone: string | undefined, time: string | number): string {
  try {
    return new Date(time).toLocaleString("sv-SE", { timeZone: zone ?? "UTC" });
  } catch {
    return clockIn("UTC", time); // The site's own build will report a zone that does not exist.
  }
}

/** `form` with the numbers of `clock`, from the year down. */
export function withNumbersOf(clock: string, form: string): string {
  const numbers = clock.split(/\D/);
  return form.replace(/^\d{4}|\d\d?/g, () => numbers.shift() ?? "");
}

/** `time` is in UTC, and stays as it is for a form that is not known. */
export function dateLike(form: string, time: string, { zone, mayHaveZone }: Habits): string {
  if (WITH_MONTH_NAME.test(form)) {
    const [year = "", , day = ""] = time.split(/\D/);
    const month = new Date(time).toLocaleString("en", {
      month: /[a-z]{4}/i.test(form) ? "long" : "short",
      timeZone: "UTC",
    });
    return form.replace(/[a-z]+/i, month).replace(/\d+/g, (number) => (number.length === 4 ? year : day));
  }
  const [, day, clock, fraction = "", offset, sign = "+", hours = "0", minutes = "0"] = NUMERIC.exec(form) ?? [];
  if (!day) return time;
  if (!clock) return withNumbersOf(clockIn(zone, time), day);
  // Away from UTC, frameworks disagree on what a time without a zone means. All of them read one that has a zone.
  if (!offset && mayHaveZone) return time;
  const shift = Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
  return (
    withNumbersOf(clockIn("UTC", Date.parse(time) + shift), day + clock) + fraction.replace(/\d/g, "0") + (offset ?? "")
  );
}
