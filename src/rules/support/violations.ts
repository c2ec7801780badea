// Words what the XSD pass refused. The rules of structure and of the extensions share these sentences.
import { type Defect, familyOf, FOREIGN, localName, type Violation } from "../../model/sitemap.js";
import { alternatives, quote, tag } from "../../shared/text.js";
import { declarationOf, holdsValue, parentsOf } from "../../sitemap/schema/declared.js";
import type { Observation } from "./rule.js";

const MEANINGS: Record<string, string> = {
  loc: "The URL",
  "news:publication": "The publication's name and language",
  "news:name": "The publication's name",
  "news:language": "The language",
  "news:publication_date": "The publication date",
  "news:title": "The headline",
};

export type Kind = "missing" | "unexpected" | "duplicate" | "value";

/** A blank value is a missing one where the element is required. */
export function kindOf({ kind, element }: Violation): Kind {
  if (
    kind === "value" &&
    !element.text &&
    parentsOf(element.name).some((parent) => declarationOf(parent).required.includes(element.name))
  )
    return "missing";
  return kind === "text" ? "unexpected" : kind === "attribute" ? "value" : kind;
}

/** The rule family that reports a violation. Only `required`, the core and the news elements that Google reads, blocks. */
export function ownerOf(violation: Violation): "required" | "retired" | "image" | "video" {
  let { name } = violation.element;
  if (violation.kind === "unexpected") {
    const { parent, meant = "" } = violation;
    if (holdsValue(parent.name)) name = parent.name;
    // It stands for a required element that is not reported as missing, so it must block in its place.
    else if (["core", "news"].includes(familyOf(parent.name)) && declarationOf(parent.name).required.includes(meant))
      name = meant;
  }
  const family = familyOf(name);
  return family === "image" || family === "video" ? family : RETIRED.includes(name) ? "retired" : "required";
}

function missing(name: string, how: string): string {
  const meaning = MEANINGS[name];
  const verb = name === "news:publication" ? "are" : "is";
  return `${meaning ? `${meaning} ${verb} missing: ` : ""}${how}. Google requires it.`;
}

function unexpected(violation: Violation & { kind: "unexpected" }): Observation {
  const { element, parent, meant } = violation;
  const found = tag(element.tag);
  if (holdsValue(parent.name)) {
    const message = `${tag(parent.tag)} holds plain text only, but has the element ${found} in it. Strip the markup.`;
    return { at: element, message, element: parent.name };
  }
  if (meant) {
    const prefix = element.tag.slice(0, element.tag.indexOf(":") + 1);
    const suggestion = familyOf(meant) === familyOf(element.name) ? prefix + localName(meant) : meant;
    return {
      at: element,
      message: `${found} is not an element of ${tag(parent.tag)}. It should be ${tag(suggestion)} there.`,
      suggestion,
    };
  }
  if (element.name === FOREIGN) {
    return {
      at: element,
      message: `${found} is wrapped around sitemap elements, which hides them from Google. Is this a template that was not rendered?`,
    };
  }
  const homes = parentsOf(element.name);
  const remedy = homes.length
    ? `It belongs directly in ${alternatives(homes.map(tag))} instead.`
    : `Only ${alternatives(
        declarationOf(parent.name)
          .children.filter((name) => !RETIRED.includes(name))
          .map(tag),
      )} may stand there.`;
  return { at: element, message: `${found} is not allowed in ${tag(parent.tag)}. ${remedy}`, isStray: !homes.length };
}

export const RETIRED = ["access", "genres", "keywords", "stock_tickers", "geo_locations"].map((name) => `news:${name}`);

export function describeViolation(violation: Violation): Observation {
  const { element } = violation;
  const found = tag(element.tag);
  switch (violation.kind) {
    case "missing":
      return {
        at: element,
        message: missing(violation.name, `${found} has no ${tag(violation.name)}`),
        element: violation.name,
      };
    case "value":
      if (kindOf(violation) === "missing") return { at: element, message: missing(element.name, `${found} is empty`) };
      return {
        at: element,
        message: `${found} is ${quote(element.text, 60)}, but must be ${violation.expected ?? "valid"}.`,
      };
    case "duplicate":
      return {
        at: element,
        message: `${tag(violation.parent.tag)} has more than one ${found} in it. Google allows only one.`,
      };
    case "attribute":
      return { at: element, message: `${found} has the attribute ${quote(violation.name)}, but takes none.` };
    case "text":
      return {
        at: { name: element.name, offset: element.textOffset },
        message: `Stray text stands in ${found}, which may hold only elements.`,
        isStray: true,
      };
    case "unexpected":
      return unexpected(violation);
  }
}

export const describeDefect = ({ offset, message, fix, element, isStray }: Defect): Observation => ({
  at: offset === undefined ? undefined : { offset },
  message,
  suggestion: fix,
  isStray,
  element,
  article: null,
});
