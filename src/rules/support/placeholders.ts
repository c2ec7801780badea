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
  /<(?:[\w.]+ object|function|bound method|built-in method|coroutine|generator|class) .*>|(?:<\w+: )?\w+ object \(\w+\)>?/, // Python
  /#<[A-Z].*>|[Tt]ranslation missing: .*|Liquid error\b.*: .*/, // Ruby
  /Resource id #\d+|(?:HASH|ARRAY)\(0x[\da-f]+\)/, // PHP, Perl
  /(?:\[+L)?(?:[a-z]\w*\.)*[A-Z][\w$]*;?@[\da-f]{6,8}|Optional(?:\.empty|\[.*\])/, // Java
  /System\.(?:Object|String|(?:Collections|Threading|Linq|Func)\b\S*)(?:\[\])?/, // .NET
  /\[object \w+\]|function ?\w*\(.*\) ?\{.*\}|\(\) ?=> ?.+/, // JavaScript
);

/** No slug has these by design, even as a part. */
const INTERPOLATION = /\{\{[^{}]*\}\}\}?|[$#]\{[^{}]*\}/;

const EXPRESSION = anyOf(
  INTERPOLATION,
  /\{\{\{[^{}]*\}\}\}|\{%[^{}]*%\}|\{!![^{}]*!!\}|<%[^%]*%>|<\?[^<]*\?>|\[%[^%]*%\]/,
  /(?:\$!|[%*@])?\{(?:\d?| ?[$*]{0,2}[A-Za-z_](?:[\w.$'"[\]()]|->)*(?:[:|!?][^{}]*| )?)\}/,
  /%%\w+%%|%[A-Za-z_]{3,}%|%(?:\(\w+\)|\d\$)?[sdv]|__[A-Z][A-Z_]+__/,
  // "$AAPL" is a ticker and "@home" a name.
  /\$!?(?:[a-z_]\w*(?:(?:\.|->)[A-Za-z_]\w*(?:\(\))?|\[[\w'"]+\])+|\w*(?:[Ss]lug|[Tt]itle|[Nn]ame|[Uu]rl|_id|Id)|id)/,
  /@(?:Model|ViewBag|item|post|article)\.[A-Z][\w.]*|[@$]\([A-Za-z][\w.]*\)/,
  /\[\[?(?:\.\.\.)?[a-z]\w*(?:=\w+)?\]\]?|\[(?:TITLE|HEADLINE|NAME|SLUG)\]|:(?:title|name|slug)/,
);

const ROUTE = /:[A-Za-z_]\w*(?:\([^()]*\))?[*+]?|<(?:\w+:)?[A-Za-z_]\w*>|\*(?:slug|path|splat)/;

const OBJECT_ANYWHERE = /\[object[ +](?:Object|Promise|Undefined|Null)\]/;
const WHOLE_TEXT = new RegExp(`^${anyOf(MISSING_TEXT)}$|^${OBJECT}$`);
const FILLER = new RegExp(`\\b${anyOf(MISSING)}\\b|${EXPRESSION}`, "g");
const SEGMENT = new RegExp(
  `^(?:${anyOf(MISSING)}|${OBJECT}|(?:${EXPRESSION}|${ROUTE.source})(?:[-_.]?(?:${EXPRESSION}|${ROUTE.source})){0,3})(?:\\.[a-z]{2,5})?$|${INTERPOLATION.source}`,
);

/** Every filler has a sign that plain words lack, or starts with one of a few words. */
const FILLER_SIGN = /[[{<%$@]/;
const FILLER_START =
  /^(?:[:_(#]|undef|n[uia]|N[UaO]|None|false|Array|ARRAY|HASH|Invalid|Zgot|System\.|Optional|Resource|Liquid|.ranslation|\w+ object )/;
const MAY_HAVE_FILLER = /[[{<%$@*]|\/(?:[:_#]|undefined|null|NaN|None|Zgot|System\.|Optional)/;
const LONGEST_FILLER = 300;

export function placeholderInText(text: string): string | undefined {
  if (!FILLER_SIGN.test(text) && !FILLER_START.test(text)) return undefined;
  const object = OBJECT_ANYWHERE.exec(text)?.[0];
  if (object ?? text.length > LONGEST_FILLER) return object;
  const rest = text.replace(FILLER, "");
  const isFiller = WHOLE_TEXT.test(text) || (rest !== text && !/[\p{L}\p{N}]/u.test(rest));
  return isFiller ? text : undefined;
}

export function placeholderInUrl(url: string): string | undefined {
  if (!MAY_HAVE_FILLER.test(url) || url.length > LIMITS.urlLength) return undefined;
  const segments = url
    .replace(/(?:\?|#(?![{<Z]))[^]*/, "")
    .split("/")
    .slice(3);
  // As written too, since "%category%" starts like an escape.
  const readings = segments.flatMap((segment) =>
    segment.includes("%") ? [segment, percentDecoded(segment)] : segment,
  );
  return (
    OBJECT_ANYWHERE.exec(percentDecoded(url))?.[0] ??
    INTERPOLATION.exec(url)?.[0] ??
    readings.find((segment) => segment.length <= LONGEST_FILLER && SEGMENT.test(segment))
  );
}
