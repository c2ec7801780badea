// The publication's name, which Google matches exactly.
import { rememberLast } from "../collections.js";
import { alternatives, quote } from "../text.js";
import { faultAt, type Rule } from "./rule.js";

/** Names that look the same are the same. */
const normal = rememberLast((name) => name.normalize().replace(/[ \t\r\n]+/g, " "));

const loose = (name: string): string =>
  normal(name)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

const newsNameMismatch: Rule = {
  id: "news-name-mismatch",
  severity: "error",
  basis: "Google",
  title: "The publication's name is wrong",
  file({ articles }, flag, { settings }) {
    const allowed = settings["publication-name"].map(normal);
    if (!allowed.length) return;
    for (const article of articles) {
      const { name } = article;
      if (!name || allowed.includes(normal(name.text))) continue;
      const fix = allowed.length === 1 ? allowed[0] : allowed.find((other) => loose(other) === loose(name.text));
      const message = `The publication's name is ${quote(name.text)}, but must be exactly ${alternatives(allowed.map((other) => quote(other)))}.`;
      flag(faultAt(name, article, message, fix));
    }
  },
};

export const NAME_RULES: Rule[] = [newsNameMismatch];
