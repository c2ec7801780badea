// What a simple type asks of a value, worked out from its facets.
import { plainText, quote } from "../../shared/message.js";
import { alternatives, digits, plural } from "../../shared/text.js";
import { childrenOf, SIMPLE_TYPES, type XsdNode } from "./xsd.js";

/** A type, with all that it inherits. */
export interface ValueType {
  /** The built-in type at the end of the chain. Absent for a union or a list. */
  builtIn?: string | undefined;
  /** The types that a union allows. */
  members: ValueType[];
  /** Each facet's values. As in XSD, a restriction's own replace those of its base. */
  facets: Partial<Record<string, string[]>>;
  /** Patterns add up instead, so there is a phrase for each restriction that has any. */
  patterns: string[];
  documentation?: string | undefined;
}

function documentationOf(type: XsdNode): string | undefined {
  const [documentation] = childrenOf(childrenOf(type, "annotation")[0], "documentation");
  return documentation?.text.trim().replace(/\s+/g, " ");
}

function namedType(name: string | undefined): ValueType {
  const definition = SIMPLE_TYPES.get(name ?? "");
  return definition ? definedType(definition) : { builtIn: name, members: [], facets: {}, patterns: [] };
}

/** The type that an element or a restriction names, or else defines in place. */
export function typeOf(node: XsdNode): ValueType {
  const [inline] = childrenOf(node, "simpleType");
  return inline ? definedType(inline) : namedType(node.attributes.type ?? node.attributes.base);
}

function definedType(definition: XsdNode): ValueType {
  const documentation = documentationOf(definition);
  const [restriction] = childrenOf(definition, "restriction");
  if (!restriction) {
    const [union] = childrenOf(definition, "union");
    const named = union?.attributes.memberTypes?.match(/\S+/g) ?? [];
    const members = [...named.map(namedType), ...childrenOf(union, "simpleType").map(definedType)];
    return { members, facets: {}, patterns: [], documentation };
  }
  const base = typeOf(restriction);
  const own: ValueType["facets"] = {};
  for (const { kind, attributes } of restriction.children)
    if (attributes.value !== undefined) (own[kind] ??= []).push(attributes.value);
  const matching =
    own.pattern && `text that matches ${alternatives(own.pattern.map((each) => plainText(quote(each))))}`;
  return {
    ...base,
    facets: { ...base.facets, ...own },
    patterns: matching ? [...base.patterns, documentation ?? matching] : base.patterns,
    documentation: matching ? base.documentation : (documentation ?? base.documentation),
  };
}

/** True only where the facets prove that every value will do that is not empty. */
export const acceptsAnyText = ({ builtIn, facets }: ValueType): boolean =>
  builtIn === "xs:string" &&
  Object.entries(facets).every(([facet, values]) => facet === "minLength" && Number(values?.[0]) <= 1);

const characters = (count: string): string => `${plural(Number(count), "character")} long`;
const number = (value: string): string => (/^\d+$/.test(value) ? digits(Number(value)) : value);

/** The facets with one value that explain themselves. */
const PHRASES: Partial<Record<string, (value: string) => string>> = {
  length: (count) => `exactly ${characters(count)}`,
  minLength: (count) => `at least ${characters(count)}`,
  maxLength: (count) => `at most ${characters(count)}`,
  totalDigits: (count) => `a number with at most ${plural(Number(count), "digit")}`,
  fractionDigits: (count) => `a number with at most ${plural(Number(count), "decimal")}`,
};

const BOUNDS = { minInclusive: "from", minExclusive: "above", maxInclusive: "up to", maxExclusive: "below" };

/** What kind of value it is, and its range: "a whole number from 1 to 5". */
function describeKind({ builtIn, members, facets, documentation }: ValueType): string | undefined {
  if (members.length) return members.map((member) => expectationOf(member)).join(", or ");
  if (builtIn === "xs:string" || builtIn === undefined) return documentation;
  const bounds = Object.entries(BOUNDS).flatMap(([facet, word]) => {
    const isRange = facet === "maxInclusive" && facets.minInclusive;
    return (facets[facet] ?? []).map((value) => `${isRange ? "to" : word} ${number(value)}`);
  });
  return [documentation ?? `a valid ${builtIn.replace("xs:", "")}`, ...bounds].join(" ");
}

function describeFacet({ facets, patterns }: ValueType, facet: string): string | undefined {
  const values = facets[facet];
  if (!values) return undefined;
  if (facet === "pattern") return patterns.join(" and ");
  return facet === "enumeration" ? alternatives(values) : PHRASES[facet]?.(values.join());
}

/** Completes "must be …" for the facet that a value broke or, failing that, for the whole type. */
export function expectationOf(type: ValueType, brokenFacet = ""): string | undefined {
  const specific = describeFacet(type, brokenFacet);
  if (specific) return specific;
  const all = [describeKind(type), ...Object.keys(type.facets).map((facet) => describeFacet(type, facet))];
  return all.filter(Boolean).join(" and ") || undefined;
}
