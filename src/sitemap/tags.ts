// What a start tag says: its element's name, its attributes, and the namespaces that it declares.
import type { ReadingFault } from "../model/fault.js";
import type { Element } from "../model/sitemap.js";
import { NameResolver, type Scope } from "./namespaces.js";

type Names = Pick<Element, "name" | "tag">;

const QUALIFIED_NAME = /^[^:]+(?::[^:\d.-][^:]*)?$/;

/** saxes reads names without namespaces, so it does not check this. The parser reports what is thrown as malformed XML. */
function requireQualified(name: string): void {
  if (!QUALIFIED_NAME.test(name)) throw new Error(`malformed name: ${name}`);
}

export class TagReader {
  private readonly resolver = new NameResolver();
  /** Written names whose namespace is right in the root's scope, which is nearly all of them. */
  private readonly knownTags = new Map<string, Names>();
  private rootScope: Scope | undefined;

  get fileFaults(): ReadingFault[] {
    return this.resolver.fileFaults;
  }

  nameOf(tag: string, scope: Scope | undefined, parent: Element | undefined, offset: number): Names {
    if (!parent) this.rootScope = scope;
    const known = scope === this.rootScope ? this.knownTags.get(tag) : undefined;
    if (known) return known;
    requireQualified(tag);
    const { name, isCertain } = this.resolver.resolve(tag, scope, parent, offset);
    if (isCertain && scope === this.rootScope) this.knownTags.set(tag, { name, tag });
    return { name, tag };
  }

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
    for (const name of prefixed) this.resolver.requirePrefix(name, scope, offset);
    return { scope, attributes };
  }
}
