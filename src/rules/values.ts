// What the schemas refuse, or would have in another order, without Google refusing the file.
import type { FaultDetails } from "../model/fault.js";
import { childOf, type Element } from "../model/sitemap.js";
import { misspellingOf, tag } from "../shared/text.js";
import { declarationOf } from "../sitemap/schema/declared.js";
import { describeRefused } from "../sitemap/schema/faults.js";
import type { Rule } from "./support/rule.js";

const HAVE_OWN_RULE = ["loc", "lastmod", "news:publication_date"];

function valueMeantBy({ name, text }: Element): Pick<FaultDetails, "repair" | "suggestion"> {
  if (name === "priority" && /^(?:0,\d+|1,0+)$/.test(text)) return { repair: text.replace(",", ".") };
  const meant = misspellingOf(text, declarationOf(name).choices);
  // "biweekly" looks like a typo of "weekly", and is none.
  return meant === text.toLowerCase() ? { repair: meant } : { suggestion: meant };
}

const valueInvalid: Rule = {
  id: "value-invalid",
  severity: "warning",
  writtenIn: "content",
  title: "A value is not allowed",
  file({ refusedValues }, report) {
    for (const element of refusedValues) {
      if (!HAVE_OWN_RULE.includes(element.name))
        report({ at: element, message: describeRefused(element), ...valueMeantBy(element) });
    }
  },
};

/** The first child that comes too late, and the one that it should precede. */
function firstOutOfOrder(parent: Element): [late: Element, early: Element] | undefined {
  const { name, children } = parent;
  const order = declarationOf(name).children;
  const firstExtension = name === "url" ? order.indexOf("news:news") : order.length;
  let previous: Element | undefined;
  let previousRank = 0;
  for (const child of children) {
    const rank = Math.min(
      child.name === "xhtml:link" && name === "url" ? firstExtension : order.indexOf(child.name),
      firstExtension,
    );
    if (rank < 0) continue;
    // A second one is a duplicate, which has its own rule.
    if (previous && rank < previousRank) return childOf(parent, child.name) === child ? [child, previous] : undefined;
    previous = child;
    previousRank = rank;
  }
  return undefined;
}

const elementOrder: Rule = {
  id: "element-order",
  severity: "notice",
  writtenIn: "generator",
  title: "Tags are not in the schema's order",
  file({ entryElements }, report) {
    for (const entry of entryElements) {
      const news = childOf(entry, "news:news");
      for (const parent of [entry, news, childOf(news, "news:publication")]) {
        const pair = parent && firstOutOfOrder(parent);
        if (!pair) continue;
        const [late, early] = pair;
        report({
          at: late,
          message: `Google's schema has ${tag(late.tag)} before ${tag(early.tag)}. Only strict validators mind.`,
        });
      }
    }
  },
};

export const VALUE_RULES: Rule[] = [valueInvalid, elementOrder];
