import { COUNT_RULES } from "./counts.js";
import { DATE_RULES } from "./dates.js";
import { LANGUAGE_RULES } from "./language.js";
import { LINK_RULES } from "./links.js";
import { NAME_RULES } from "./names.js";
import { READING_RULES } from "./reading.js";
import type { Rule } from "./rule.js";
import { STRUCTURE_RULES } from "./structure.js";
import { URL_RULES } from "./urls.js";

/** Reports list the causes of one severity in this order. */
export const RULES: readonly Rule[] = [
  ...LINK_RULES,
  ...READING_RULES,
  ...STRUCTURE_RULES,
  ...URL_RULES,
  ...DATE_RULES,
  ...LANGUAGE_RULES,
  ...NAME_RULES,
  ...COUNT_RULES,
];
