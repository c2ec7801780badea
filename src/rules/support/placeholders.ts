// What programs print for a missing value, and what template languages leave unfilled.
import { LIMITS } from "../../shared/limits.js";
import { percentDecoded } from "../../shared/paths.js";

const anyOf = (...patterns: RegExp[]): string => `(?:${patterns.map(({ source }) => source).join("|")})`;

/** In the case that languages print them: "Nan" is a province and "NAN" a news agency. */
const MISSING = /undefined|null|NaN|None/;
/** These are words too, so they count in no URL. */
const MISSING_TEXT = /NULL|nil|nan|NaT|undef|false|Array|Invalid Date|\(null\)|\[\]|map\[\]/;

const OBJECT = anyOf(
  /<(?:nil|null|NA|no value|invalid Value)>|%!\w?\(.*\)|#?ZgotmplZ/, // Go, pandas
  /<\w[^>]*(?:>[^>]*)? at 0x[\dA-Fa-f]+>|<bound method .*>|<class '[\w.]+'>/, // Python
  /(?:<\w+: )?\b\w+ object \((?!(?:19|20)\d\d\))(?:\d+|None|[\da-f-]{36})\)>?/, // Django, but not a year
  /#<[A-Z].*>|[Tt]ranslation missing: [a-z][\w-]+(?:\.\w+)+|Liquid error \([^()]*line \d+\): .*/, // Ruby
  /Resource id #\d+|(?:HASH|ARRAY)\(0x[\da-f]+\)/, // PHP, Perl
  /(?:\[{1,9}L|\b)(?:[a-z]\w*\.)*[A-Z][\w$]*;?@(?=[a-f]*\d)[\da-f]{6,8}|Optional(?:\.empty|\[.*\])/, // Java
  /System\.(?:Object|String|(?:Collections|Threading|Linq|Func)\b\S*)(?:\[\])?/, // .NET
  /\[object \w+\]|function ?\w*\(.*\) ?\{.*\}|\(\) ?=> ?.+/, // JavaScript
);

/** No slug has these by design, even as a part. */
const INTERPOLATION = /\{\{[^{}]*\}\}\}?|[$#]\{[^{}]*\}/;

const EXPRESSION = anyOf(
  INTERPOLATION,
  /\{\{\{[^{}]*\}\}\}|\{%[^{}]*%\}|\{!![^{}]*!!\}|<%[^%]*%>|<\?[^<]*\?>|\[%[^%]*%\]/,
  /(?:\$!|[%*@])?\{(?:\d?| ?[$*]{0,2}[A-Za-z_](?:[\w.$'"[\]()]|->)*(?:[:|!?][^{}]*| )?)\}/,
  /%%\w+%%|%[A-Za-z_]{3,}%|(?<!\d ?)%(?:\(\w+\)|\d\$)?[sdv]\b|__[A-Z][A-Z_]+__/,
  // "$AAPL" is a ticker and "@home" a name.
  /\$!?(?:[a-z_]\w*(?:(?:\.|->)[A-Za-z_]\w*(?:\(\))?|\[[\w'"]+\])+|\w*(?:[Ss]lug|[Tt]itle|[Nn]ame|[Uu]rl|_id|Id)|id)/,
  /@(?:Model|ViewBag|item|post|article)\.[A-Z][\w.]*|[@$]\([A-Za-z][\w.]*\)/,
  // "[video]" and "[redacted]" are an editor's.
  /\[(?:\w+_)?(?:title|headline|name|slug|TITLE|HEADLINE|NAME|SLUG)\]|\B:(?:title|name|slug)\b/,
);

const ROUTE =
  /\[\[?(?:\.\.\.)?[a-z]\w*(?:=\w+)?\]\]?|:[A-Za-z_]\w*(?:\([^()]*\))?[*+]?|<(?:\w+:)?[A-Za-z_]\w*>|\*(?:slug|path|splat)/;

const OBJECT_ANYWHERE = /\[object[ +](?:Object|Promise|Undefined|Null)\]/;
const PLACEHOLDER = new RegExp(`${OBJECT}|${EXPRESSION}|(?<![\\wÀ-ɏ])${anyOf(MISSING)}(?![\\wÀ-ɏ])`, "g");
const WHOLE_WORD = new RegExp(`^${anyOf(MISSING_TEXT)}$`);
const SEGMENT = new RegExp(
  `^(?:(?:\\d+[-_])*${anyOf(MISSING)}(?:[-_](?:\\d+|${anyOf(MISSING)}))*|${OBJECT}|(?:${EXPRESSION}|${ROUTE.source})(?:[-_.]?(?:${EXPRESSION}|${ROUTE.source})){0,3})(?:\\.[a-z]{2,5})?$|${INTERPOLATION.source}`,
);

/** Every placeholder has a sign that plain words lack, or one of a few words. So most values skip the long patterns. */
const MAY_BE_IN_TEXT = /[[{<%$@(]|__|\B:\w|undefined|null|NaN|None|Zgot|System\.|Optional\.|id #|missing: /;
const MAY_BE_IN_URL = /[[{<%$@*]|[/=][\d_-]*(?:[:_#]|undefined|null|NaN|None|Zgot|System\.|Optional)/;
const LONGEST_PLACEHOLDER = 300;

/** What would be a placeholder if it stood alone. One headline may well be about it. */
export const findPlaceholders = (text: string): string[] =>
  (MAY_BE_IN_TEXT.test(text) ? text.slice(0, LONGEST_PLACEHOLDER).match(PLACEHOLDER) : undefined) ?? [];

/** The text, if it has nothing but placeholders. */
export function placeholderInText(text: string): string | undefined {
  if (WHOLE_WORD.test(text)) return text;
  if (text.length > LONGEST_PLACEHOLDER || !findPlaceholders(text).length) return undefined;
  // Someone said "None!" or was quoted so.
  const isSpoken = /^\P{L}*None[!?.…\p{Pf}\p{Pi}'"」]+$/u.test(text);
  return isSpoken || /[\p{L}\p{N}]/u.test(text.replace(PLACEHOLDER, "")) ? undefined : text;
}

/** Looks at each segment of the path, and each value of the query. */
export function placeholderInUrl(url: string): string | undefined {
  if (!MAY_BE_IN_URL.test(url) || url.length > LIMITS.urlLength) return undefined;
  const [path = "", query = ""] = url.replace(/#(?![{<Z])[^]*/, "").split(/\?([^]*)/);
  const values = [...path.split("/").slice(3), ...query.split("&").map((pair) => pair.slice(pair.indexOf("=") + 1))];
  // As written too, since "%category%" starts like an escape.
  const readings = values.flatMap((value) => (value.includes("%") ? [value, percentDecoded(value)] : value));
  return (
    OBJECT_ANYWHERE.exec(percentDecoded(url))?.[0] ??
    INTERPOLATION.exec(url)?.[0] ??
    readings.find((value) => value.length <= LONGEST_PLACEHOLDER && SEGMENT.test(value))
  );
}
