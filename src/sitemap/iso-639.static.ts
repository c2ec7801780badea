// The part of the ISO 639 tables that the rules need: a thirtieth of their size.
import { iso6392 } from "iso-639-2";
import { iso6393 } from "iso-639-3";

const languages = [...iso6392, ...iso6393];

const codes = languages.flatMap(({ iso6391, iso6392B, iso6392T, ...rest }) => [
  iso6391,
  iso6392B,
  iso6392T,
  "iso6393" in rest ? rest.iso6393 : undefined,
]);

/** Every code of parts 1, 2 and 3, with a space on each side. */
export const LANGUAGE_CODES = ` ${[...new Set(codes)].filter((code) => code && code.length <= 3).join(" ")} `;

/** Two-letter codes by three-letter code and by lower-case English name. */
export const TWO_LETTER_CODES: Record<string, string> = Object.fromEntries(
  iso6392.flatMap(({ name, iso6391, iso6392B, iso6392T = iso6392B }) => {
    const names = name
      .toLowerCase()
      .replace(/, modern.*| \(.*/, "")
      .split("; ");
    return iso6391 ? [...names, iso6392B, iso6392T].map((key) => [key, iso6391]) : [];
  }),
);
