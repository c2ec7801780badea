// Faults that the reader finds, and words, on the way from bytes to elements.
import type { Defect } from "../model/sitemap.js";
import { quotePath } from "../shared/text.js";
import { articleAround } from "../sitemap/locs.js";
import type { Rule } from "./support/rule.js";
import { describeDefect } from "./support/violations.js";

function defectRule(kind: Defect["kind"], id: string, basis: Rule["basis"], title: string): Rule {
  return {
    id,
    severity: "error",
    basis,
    title,
    explainsUnread: kind !== "leading-whitespace",
    writtenIn: ["syntax", "leading-whitespace", "encoding", "doctype"].includes(kind) ? "generator" : undefined,
    file({ defects }, report, { file: { content, source, servedFrom } }) {
      const isMoved = kind === "root" && servedFrom && servedFrom.href !== source;
      const how = isMoved ? `The URL redirects to ${quotePath(servedFrom.origin + servedFrom.pathname)}. ` : "";
      for (const defect of defects) {
        const around = kind === "syntax" && content ? articleAround(content.text, defect.offset ?? 0) : undefined;
        // Words in place of a URL may be a server's error.
        const article = around && !/\s/.test(around) ? around : undefined;
        if (defect.kind === kind)
          report({ ...describeDefect(defect), message: how + defect.message, article: article ?? null });
      }
    },
  };
}

export const READING_RULES: Rule[] = [
  defectRule("gzip", "gzip-invalid", "Google", "The compressed file is damaged"),
  defectRule("limit", "file-too-large", "Protocol", "The file is too large"),
  defectRule("encoding", "encoding-not-utf8", "Google", "The file is not in UTF-8"),
  defectRule("syntax", "xml-malformed", "Google", "The file cannot be read as XML"),
  defectRule("leading-whitespace", "xml-leading-whitespace", "XML", "The file starts with blank space"),
  defectRule("doctype", "xml-doctype", "Ours", "The file has a DOCTYPE"),
  defectRule("root", "not-a-sitemap", "Google", "The file is not a sitemap"),
];
