import { readFileSync } from "node:fs";

const page = readFileSync(new URL("../../docs/rules.md", import.meta.url), "utf8");

/** The entries of docs/rules.md, by rule. */
export const RULE_ENTRIES: Record<string, string> = Object.fromEntries(
  page.split(/^(?=##)/m).flatMap((section) => {
    const id = /^### (.*)/.exec(section)?.[1];
    return id ? [[id, section.trim()]] : [];
  }),
);
