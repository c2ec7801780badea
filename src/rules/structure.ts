import { LIMITS } from "../shared/limits.js";
import { digits } from "../shared/text.js";
import type { Rule } from "./support/rule.js";
import { describeViolation, type Kind, kindOf, ownerOf } from "./support/violations.js";

function violationRule(kind: Kind, title: string): Rule {
  return {
    id: `element-${kind}`,
    severity: "error",
    basis: "Google",
    title,
    file({ violations }, flag) {
      for (const violation of violations) {
        if (kindOf(violation) === kind && ownerOf(violation) === "required") flag(describeViolation(violation));
      }
    },
  };
}

const namespaceInvalid: Rule = {
  id: "namespace-invalid",
  severity: "error",
  basis: "Google",
  title: "Google will not recognise the tags",
  file({ defects }, flag) {
    for (const { kind, element = "", ...defect } of defects) {
      if (kind === "namespace" && element !== "image" && element !== "video") flag({ ...defect, element });
    }
  },
};

const tooManyUrls: Rule = {
  id: "too-many-urls",
  severity: "error",
  basis: "Protocol",
  title: "The file lists too many URLs",
  file({ kind, offset, surplusEntries }, flag) {
    if (!surplusEntries) return;
    const message = `The file has ${digits(LIMITS.entries + surplusEntries)} entries, and the limit is ${digits(LIMITS.entries)}. Split it. The entries past the limit were not checked.`;
    flag({ element: kind, offset, message });
  },
};

export const STRUCTURE_RULES: Rule[] = [
  namespaceInvalid,
  violationRule("missing", "Required information is missing"),
  violationRule("unexpected", "A tag is unknown or misplaced"),
  violationRule("duplicate", "A tag is repeated"),
  tooManyUrls,
];
