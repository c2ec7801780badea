// Parses a file while the network is waited for, so that judging it later takes less time.
import type { Content, ParsedSitemap } from "../model/sitemap.js";
import { readSitemap } from "./read.js";
import type { Engine } from "./schema/validate.js";

/** A file that has been judged keeps its key, but not its tree. */
const trees = new WeakMap<Content, { parsed: ParsedSitemap; elements: number } | undefined>();

export function readAhead(content: Content, engine: Engine): void {
  if (trees.has(content)) return;
  let elements = 0;
  const parsed = readSitemap(content, engine, (count) => (elements += count));
  trees.set(content, { parsed, elements });
}

/** The same as `readSitemap`, whether or not the file was read ahead. */
export function takeSitemap(content: Content, engine: Engine, onElements: (count: number) => void): ParsedSitemap {
  const tree = trees.get(content);
  trees.set(content, undefined);
  if (tree) onElements(tree.elements);
  return tree?.parsed ?? readSitemap(content, engine, onElements);
}
