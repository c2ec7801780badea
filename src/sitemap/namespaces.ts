// Gives each element its usual name. A wrong namespace is reported once and then read as the one that was meant.
import { distance } from "fastest-levenshtein";
import { fileFault, type ReadingFault } from "../model/fault.js";
import { type Element, familyOf, FOREIGN } from "../model/sitemap.js";
import { rememberLast } from "../shared/collections.js";
import { quote, say } from "../shared/message.js";
import { tag } from "../shared/text.js";
import { VOCABULARY } from "./schema/vocabulary.static.js";

export const NAMESPACES = {
  core: "http://www.sitemaps.org/schemas/sitemap/0.9",
  news: "http://www.google.com/schemas/sitemap-news/0.9",
  image: "http://www.google.com/schemas/sitemap-image/1.1",
  video: "http://www.google.com/schemas/sitemap-video/1.1",
  xhtml: "http://www.w3.org/1999/xhtml",
} as const;

type Family = keyof typeof NAMESPACES;

const isFamily = (word: string): word is Family => Object.hasOwn(NAMESPACES, word);

/** The namespace that a URI is, or is a misspelling of. */
export const familyOfUri = rememberLast((uri): Family | undefined => {
  if (uri.length > 200) return undefined;
  if (uri === NAMESPACES.xhtml) return "xhtml";
  const extension = /(?:sitemaps?[-_/]?|google\.com\/schemas\/)(news|image|video)/i.exec(uri)?.[1]?.toLowerCase();
  if (extension && isFamily(extension)) return extension;
  if (/(?:sitemaps?\.org|google\.com)\/schemas?\/sitemaps?(?:\/[\d.]*\/?)?(?:sitemap\.xsd)?\s*$/i.test(uri))
    return "core";
  return (["core", "news", "image", "video"] as const).find((family) => distance(uri, NAMESPACES[family]) <= 3);
});

const nameIn = (family: Family, local: string): string => (family === "core" ? local : `${family}:${local}`);

/** One shared string for each name, because V8 compares those by address, and there are millions of comparisons. */
const SHARED_NAMES = new Map([...Object.keys(VOCABULARY), "xhtml:link"].map((name) => [name, name]));

const isKnown = (family: Family, local: string): boolean => Object.hasOwn(VOCABULARY, nameIn(family, local));

/** The namespace declarations in force, as a chain from the innermost element that has any. */
export interface Scope {
  outer: Scope | undefined;
  uris: Map<string, string>;
  /** Where the declaring element starts. */
  offset: number;
}

function scopeDeclaring(prefix: string, scope: Scope | undefined): Scope | undefined {
  return !scope || scope.uris.has(prefix) ? scope : scopeDeclaring(prefix, scope.outer);
}

/** An element's name as written, with the URI that its prefix has. */
interface WrittenName {
  prefix: string;
  local: string;
  uri: string;
}

/**
 * What an element's place says about its namespace, where the URI says something else or nothing.
 * `likeParent`: its prefix and URI have been taken for those of the family `around` it before.
 */
function familyByPlace({ prefix, local, uri }: WrittenName, around: Family, likeParent: boolean): Family | undefined {
  const declared = familyOfUri(uri);
  if (declared && isKnown(declared, local)) return undefined;
  if (declared === "core" || !uri) {
    if (around !== "core" && isKnown(around, local)) return around;
    if (local === "news") return "news";
  }
  if (likeParent) return around;
  if (declared) return undefined;
  if (isFamily(prefix) && (isKnown(prefix, local) || (!uri && prefix !== "core"))) return prefix;
  return !uri && isKnown("core", local) && around === "core" ? "core" : undefined;
}

const repairKey = (family: Family, prefix: string, uri: string): string => `${family} ${prefix} ${uri.slice(0, 200)}`;

type Names = Pick<Element, "name" | "tag">;

const QUALIFIED_NAME = /^[^:]+(?::[^:\d.-][^:]*)?$/;

/** saxes reads names without namespaces, so it does not check this. The parser reports what is thrown as malformed XML. */
function requireQualified(name: string): void {
  if (!QUALIFIED_NAME.test(name)) throw new Error(`malformed name: ${name}`);
}

export class NameResolver {
  readonly fileFaults: ReadingFault[] = [];
  private readonly reported = new Set<string>();
  private readonly repaired = new Set<string>();
  /** Written names whose namespace is exactly right in the root's scope, which is nearly all of them. */
  private readonly knownTags = new Map<string, Names>();
  private rootScope: Scope | undefined;

  nameOf(written: string, scope: Scope | undefined, parent: Element | undefined, offset: number): Names {
    if (!parent) this.rootScope = scope;
    const known = scope === this.rootScope ? this.knownTags.get(written) : undefined;
    return known ?? this.resolve(written, scope, parent, offset);
  }

  /** Separates the namespaces that a start tag declares from its other attributes. */
  readAttributes(
    all: Record<string, string>,
    outer: Scope | undefined,
    offset: number,
  ): Pick<Element, "attributes"> & { scope: Scope | undefined } {
    let uris: Map<string, string> | undefined;
    let attributes: Record<string, string> | undefined;
    const prefixed: string[] = [];
    for (const name in all) {
      const value = all[name] ?? "";
      requireQualified(name);
      if (name.startsWith("xmlns:") && !value) throw new Error(`${name} is empty`);
      if (name === "xmlns" || name.startsWith("xmlns:")) (uris ??= new Map()).set(name.slice("xmlns:".length), value);
      else if (name.includes(":")) prefixed.push(name);
      // Rules read these two, and the schema objects to any one other.
      else if (!attributes || name === "href" || name === "hreflang") (attributes ??= {})[name] = value;
    }
    const scope = uris ? { outer, uris, offset } : outer;
    for (const name of prefixed) this.requirePrefix(name, scope, offset);
    return { scope, attributes };
  }

  private resolve(written: string, scope: Scope | undefined, parent: Element | undefined, offset: number): Names {
    requireQualified(written);
    const colon = written.indexOf(":");
    const prefix = written.slice(0, Math.max(colon, 0));
    const local = written.slice(colon + 1);
    const declaration = scopeDeclaring(prefix, scope);
    const uri = declaration?.uris.get(prefix) ?? "";
    const family = parent ? this.familyUnder(parent, { prefix, local, uri }) : "core";
    const isExact = family !== undefined && uri === NAMESPACES[family];
    if (family && !isExact) this.repaired.add(repairKey(family, prefix, uri));
    if (prefix && !uri) this.requirePrefix(written, scope, offset, family);
    else if (family && !isExact) {
      // In the core namespace the element is at fault, for its lost prefix. Otherwise the declaration is.
      this.reportWrong(written, family, uri, uri === NAMESPACES.core ? offset : (declaration?.offset ?? offset));
    }
    const name = family ? (SHARED_NAMES.get(nameIn(family, local)) ?? nameIn(family, local)) : FOREIGN;
    const names = { name, tag: written };
    if (isExact && scope === this.rootScope && (family === "xhtml" || isKnown(family, local)))
      this.knownTags.set(written, names);
    return names;
  }

  private familyUnder(parent: Element, spelling: WrittenName): Family | undefined {
    const { prefix, uri } = spelling;
    if (parent.name === FOREIGN) return familyOfUri(uri);
    const around = familyOf(parent.name) as Family;
    return familyByPlace(spelling, around, this.repaired.has(repairKey(around, prefix, uri))) ?? familyOfUri(uri);
  }

  /** An undeclared prefix, on any element or attribute, makes a namespace-aware parser refuse the file. */
  private requirePrefix(written: string, scope: Scope | undefined, offset: number, family?: Family): void {
    const prefix = written.slice(0, written.indexOf(":"));
    if (prefix === "xml" || scopeDeclaring(prefix, scope)) return;
    const fix = family ? NAMESPACES[family] : isFamily(prefix) ? NAMESPACES[prefix] : undefined;
    const declaration = `xmlns:${prefix}='${fix ?? "…"}'`;
    const message = say`The prefix of ${quote(written)} is never declared. Add ${quote(declaration)} to the root element.`;
    this.report(`${prefix}:`, {
      ...fileFault("namespace-invalid", message, offset),
      element: `xmlns:${prefix}`,
      suggestion: fix,
    });
  }

  private reportWrong(written: string, family: Family, uri: string, offset: number): void {
    const fix = NAMESPACES[family];
    const found = !uri
      ? "is in no namespace"
      : uri === NAMESPACES.core
        ? "has lost its prefix and is in the core sitemap namespace"
        : say`is in the namespace ${quote(uri)}`;
    const message = say`${tag(written)} ${found}. Google recognises ${family} elements only in exactly ${quote(fix)}.`;
    const rule = `${family === "image" || family === "video" ? family : "namespace"}-invalid`;
    this.report(repairKey(family, "", uri), { ...fileFault(rule, message, offset), element: family, suggestion: fix });
  }

  private report(cause: string, fault: ReadingFault): void {
    if (this.reported.has(cause) || this.reported.size > 100) return;
    this.reported.add(cause);
    this.fileFaults.push(fault);
  }
}
