// Rules for which elements a file has. All but the last get their faults from the reader, in src/sitemap/.
import { LIMITS } from "../shared/limits.js";
import { digits } from "../shared/text.js";
import type { Rule } from "./support/rule.js";

const tooManyUrls: Rule = {
  id: "too-many-urls",
  severity: "error",
  title: "The file lists too many URLs",
  file({ kind, offset, surplusEntries }, report) {
    if (!surplusEntries) return;
    const message = `The file has ${digits(LIMITS.entries + surplusEntries)} entries, and the limit is ${digits(LIMITS.entries)}. Split it. The entries past the limit were not checked.`;
    report({ element: kind, at: { offset }, message });
  },
};

const ERROR = { severity: "error", writtenIn: "generator" } as const;

export const STRUCTURE_RULES: Rule[] = [
  { ...ERROR, id: "namespace-invalid", title: "Google will not recognise the tags" },
  { ...ERROR, id: "element-missing", writtenIn: "content", title: "Required information is missing" },
  { ...ERROR, id: "element-unexpected", title: "A tag is unknown or misplaced" },
  { ...ERROR, id: "element-duplicate", title: "A tag is repeated" },
  tooManyUrls,
];
