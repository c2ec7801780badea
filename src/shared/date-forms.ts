// Rewrites dates from the forms that programs print into the W3C form, if they have only one possible meaning.
import { DAY, inAnyZone, type Moment, momentOf } from "./dates.js";

const MONTHS = "january february march april may june july august september october november december".split(" ");

const WEEKDAY = String.raw`(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?`;
const TIME = String.raw`(?:(?:T|,? | at )(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d(?:[.,]\d+)?))?)?`;
const OFFSET = String.raw`(?:UTC?|GMT)?(?<sign>[+-])(?<zoneHour>\d\d):?(?<zoneMinute>\d\d)?`;
/** An abbreviation such as CST names several zones, so it is accepted but gives no offset. */
const ZONE = String.raw`(?: ?(?<utc>Z|UTC?|GMT)(?:\[UTC\])?|(?: ?${OFFSET})?(?: \([^()]*\)|\[[\w/]+\]| [A-Z]{3,4})?)`;
const DAY_FORMS = [
  String.raw`(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)`,
  String.raw`(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)`,
  String.raw`(?<year>\d{4})[年년] ?(?<month>\d\d?)[月월] ?(?<day>\d\d?)[日일]`,
  String.raw`${WEEKDAY}(?<day>\d\d?)(?:st|nd|rd|th|\.)?[ -](?<month>[a-z]{3,9})\.?,?[ -](?<year>\d{4})`,
  String.raw`${WEEKDAY}(?<month>[a-z]{3,9})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})`,
  String.raw`(?<dayOrMonth>\d\d?)[-/.](?<monthOrDay>\d\d?)[-/.](?<year>\d{4})`,
];

let patterns: RegExp[] | undefined;

const pad = (number: string | number): string => String(number).padStart(2, "0");

interface DateParts {
  /** Two, when day and month could be swapped, as in 03/04/2026. */
  days: string[];
  time: string | undefined;
  zone: string | undefined;
}

function parseDate(text: string): DateParts | undefined {
  patterns ??= DAY_FORMS.map((day) => new RegExp(`^${day}${TIME}${ZONE}$`, "i"));
  const groups = text.length > 100 ? undefined : patterns.map((pattern) => pattern.exec(text)?.groups).find(Boolean);
  if (!groups) return undefined;
  const {
    year = "",
    month = "",
    day = "",
    dayOrMonth,
    monthOrDay = "",
    hour,
    minute = "",
    second,
    utc,
    sign,
    zoneHour = "",
    zoneMinute = "00",
  } = groups;
  // The whole word must begin an English name. Three letters are not enough: the Finnish "marraskuu" is November.
  const monthNumber = /^\d/.test(month) ? month : MONTHS.findIndex((name) => name.startsWith(month.toLowerCase())) + 1;
  const readings = dayOrMonth
    ? [`${pad(monthOrDay)}-${pad(dayOrMonth)}`, `${pad(dayOrMonth)}-${pad(monthOrDay)}`]
    : [`${pad(monthNumber)}-${pad(day)}`];
  const days = [...new Set(readings)].map((reading) => `${year}-${reading}`);
  return {
    days: days.filter((date) => !/-(?:00|1[3-9]|[2-9]\d)-|-00$/.test(date) && momentOf(date)),
    time: hour && `${pad(hour)}:${minute}${second ? `:${second.replace(",", ".")}` : ""}`,
    zone: sign ? `${sign}${zoneHour}:${zoneMinute}` : utc && "Z",
  };
}

/** The days, as `YYYY-MM-DD`, that a text may mean. */
export const daysMeantBy = (text: string): string[] => parseDate(text)?.days ?? [];

export const lacksZone = (text: string): boolean => {
  const parts = parseDate(text);
  return parts?.time !== undefined && parts.zone === undefined;
};

/** The usual form needs none of the long patterns, which are slow to compile. */
const USUAL_FORM = /^\d{4}-\d\d-\d\dT(?:[01]\d|2[0-3]):\d\d:\d\d(?:\.\d+)?(?:Z|[+-](?:0\d|1[0-3]):\d\d)$/;

export function toW3cDate(text: string): string | undefined {
  if (USUAL_FORM.test(text)) return momentOf(text) && text;
  if (/^1\d{9}(?:\d{3})?$/.test(text)) return new Date(Number(text.padEnd(13, "0"))).toISOString().replace(".000", "");
  const { days: [day, ambiguous] = [], time, zone } = parseDate(text) ?? {};
  if (!day || ambiguous || !time) return ambiguous ? undefined : day;
  const date = `${day}T${time}${zone ?? ""}`;
  return zone && time < "24" && zone.slice(1) < "15" && momentOf(date) ? date : undefined;
}

/** Like `momentOf`, for a date in any of the forms above. */
export function looseMomentOf(text: string): Moment | undefined {
  const date = toW3cDate(text);
  if (date) return momentOf(date);
  const { days: [day, ambiguous] = [], time } = parseDate(text) ?? {};
  const local = day && !ambiguous ? Date.parse(`${day}T${time ?? "00:00"}Z`) : NaN;
  return Number.isNaN(local) ? undefined : inAnyZone(local, time ? 0 : DAY);
}

/** For putting the articles of one site in order: the instant, or else the whole day that is written, in UTC. */
export function timeOrDayOf(text = ""): Moment | undefined {
  if (!text) return undefined;
  const date = toW3cDate(text) ?? "";
  if (date.includes("T")) return momentOf(date);
  const [day = "", ambiguous] = date ? [date] : daysMeantBy(text);
  const start = ambiguous ? NaN : Date.parse(day);
  return Number.isNaN(start) ? undefined : { earliest: start, latest: start + DAY - 1 };
}
