import { LIMITS } from "../shared/limits.js";
import { digits } from "../shared/text.js";
import type { Rule } from "./support/rule.js";
import { describeDefect, describeViolation, type Kind, kindOf, ownerOf } from "./support/violations.js";

function violationRule(kind: Kind, title: string): Rule {
  return {
    id: `element-${kind}`,
    severity: "error",
    basis: "Google",
    title,
    writtenIn: kind === "missing" ? "content" : "generator",
    file({ violations }, report) {
      for (const violation of violations) {
        if (kindOf(violation) === kind && ownerOf(violation) === "required") report(describeViolation(violation));
      }
    },
  };
}

const namespaceInvalid: Rule = {
  id: "namespace-invalid",
  severity: "error",
  basis: "Google",
  writtenIn: "generator",
  title: "Google will not recognise the tags",
  file({ defects }, report) {
    for (const defect of defects) {
      const { kind, element } = defect;
      if (kind === "namespace" && element !== "image" && element !== "video") report(describeDefect(defect));
    }
  },
};

const tooManyUrls: Rule = {
  id: "too-many-urls",
  severity: "error",
  basis: "Protocol",
  title: "The file lists too many URLs",
  file({ kind, offset, surplusEntries }, report) {
    if (!surplusEntries) return;
    const message = `The file has ${digits(LIMITS.entries + surplusEntries)} entries, and the limit is ${digits(LIMITS.entries)}. Split it. The entries past the limit were not checked.`;
    report({ element: kind, at: { offset }, message });
  },
};

export const STRUCTURE_RULES: Rule[] = [
  namespaceInvalid,
  violationRule("missing", "Required information is missing"),
  violationRule("unexpected", "A tag is unknown or misplaced"),
  violationRule("duplicate", "A tag is repeated"),
  tooManyUrls,
];
