import type { Fault } from "../model/fault.js";
import { ARTICLE_RULES } from "./articles.js";
import { BASELINE_RULES } from "./baseline.js";
import { CANONICAL_RULES } from "./canonical.js";
import { COUNT_RULES } from "./counts.js";
import { DATE_RULES } from "./dates.js";
import { ESCAPING_RULES } from "./escaping.js";
import { EXTENSION_RULES } from "./extensions.js";
import { textGarbled } from "./garbled-text.js";
import { GOOGLE_RULES } from "./google.js";
import { LANGUAGE_RULES } from "./language.js";
import { RETIRED_TAG_RULES } from "./retired-tags.js";
import { LINK_RULES } from "./links.js";
import { MISSING_ARTICLE_RULES } from "./missing.js";
import { NAME_RULES } from "./names.js";
import { READING_RULES } from "./reading.js";
import { REHEARSAL_RULES } from "./rehearsal.js";
import { ROBOTS_RULES } from "./robots.js";
import { URL_MISTAKE_RULES } from "./url-mistakes.js";
import { STRUCTURE_RULES } from "./structure.js";
import type { Rule } from "./support/rule.js";
import { UNLIKELY_DATE_RULES } from "./unlikely-dates.js";
import { TITLE_RULES } from "./titles.js";
import { PLACEHOLDER_RULES } from "./placeholders.js";
import { URL_RULES } from "./urls.js";
import { VALUE_RULES } from "./values.js";

/** Reports list the causes of one severity in this order. */
export const RULES: readonly Rule[] = [
  ...LINK_RULES,
  ...READING_RULES,
  ...STRUCTURE_RULES,
  ...URL_RULES,
  ...PLACEHOLDER_RULES,
  ...URL_MISTAKE_RULES,
  textGarbled,
  ...DATE_RULES,
  ...LANGUAGE_RULES,
  ...NAME_RULES,
  ...COUNT_RULES,
  ...REHEARSAL_RULES,
  ...BASELINE_RULES,
  ...ROBOTS_RULES,
  ...MISSING_ARTICLE_RULES,
  ...CANONICAL_RULES,
  ...ARTICLE_RULES,
  ...GOOGLE_RULES,
  ...UNLIKELY_DATE_RULES,
  ...TITLE_RULES,
  ...ESCAPING_RULES,
  ...VALUE_RULES,
  ...EXTENSION_RULES,
  ...RETIRED_TAG_RULES,
];

const BY_ID = new Map(RULES.map((rule) => [rule.id, rule]));

export function ruleOf(id: string): Rule {
  const rule = BY_ID.get(id);
  if (!rule) throw new Error(`there is no rule ${id}`);
  return rule;
}

export const isRepairable = ({ rule, repair }: Fault): boolean =>
  repair !== undefined || ruleOf(rule).isAboutAge === true;
