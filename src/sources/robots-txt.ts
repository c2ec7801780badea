// Reads robots.txt as Google does.
import robotsParser from "robots-parser";
import { GateError } from "../shared/errors.js";
import { LIMITS } from "../shared/limits.js";
import type { Mention, Robots } from "../model/site.js";

export interface RobotsTxt extends Pick<Robots, "content" | "blockOf"> {
  sitemapLines: Mention[];
}

/** Rules apply to paths, so any origin does. */
const ORIGIN = "https://robots.invalid";

/** The package's types describe a default export that it does not have. */
const parseRules = robotsParser as unknown as typeof robotsParser.default;

function linesOf(text: string): { key: string; value: string; offset: number }[] {
  return [...text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)].map(({ 1: line = "", index: offset }) => {
    const [, key = "", value = ""] = /^([^:#]*):([^#]*)/.exec(line) ?? [];
    return { key: key.trim().toLowerCase(), value: value.trim(), offset };
  });
}

export function readRobotsTxt(bytes: Buffer): RobotsTxt {
  const text = new TextDecoder().decode(bytes);
  const lines = linesOf(text);
  // The library lets any line end a run of user agents, and matches their whole value. Google does neither.
  const groupLines = lines.map(({ key, value }) => {
    if (key === "user-agent") return `${key}: ${/^(?:\*(?!\S)|[\w-]+)/.exec(value)?.[0] ?? "?"}`.toLowerCase();
    return key === "allow" || key === "disallow" ? `${key}: ${value}` : "";
  });
  // A last group without rules allows everything, and the library would forget it.
  const rules = parseRules(`${ORIGIN}/robots.txt`, [...groupLines, "allow:"].join("\n"));
  const newsGroup = groupLines.includes("user-agent: googlebot-news") ? "Googlebot-News" : "Googlebot";
  const disallowsAny = groupLines.some((line) => /^disallow: ./.test(line));
  let spent = 0;

  return {
    content: { text },
    sitemapLines: lines.flatMap(({ key, value, offset }) => (key === "sitemap" && value ? { url: value, offset } : [])),
    blockOf(path, crawler) {
      if (!disallowsAny) return undefined;
      const started = performance.now();
      const line = rules.getMatchingLineNumber(ORIGIN + path, crawler === "Googlebot" ? crawler : newsGroup);
      spent += performance.now() - started;
      if (spent > LIMITS.robotsSeconds * 1000) {
        throw new GateError(
          `Matching robots.txt took more than the gate's limit of ${LIMITS.robotsSeconds} seconds. Simplify its wildcards, or turn "robots-blocks-article" off.`,
        );
      }
      const rule = lines[line - 1];
      return rule?.key === "disallow" ? { line, offset: rule.offset, pattern: rule.value } : undefined;
    },
  };
}
