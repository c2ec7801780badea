// Finds what a page's structured data says about the page itself.

type Node = Record<string, unknown>;

/** schema.org's Article and its subtypes. */
export const ARTICLE_TYPE =
  /(?:^|[/:])(?:[A-Za-z]{0,40}Article|(?:Live)?BlogPosting|SocialMediaPosting|DiscussionForumPosting|Report|APIReference)$/;
const DEEPEST = 6;
/** Templates leave line breaks in strings, and put a CDATA section around the script. */
const NO_JSON = /[\t\n\r]|(?:\/[*/] ?)?(?:<!\[CDATA\[|\]\]>)(?: ?\*\/)?/g;

const isNode = (value: unknown): value is Node => typeof value === "object" && value !== null;

/** A value may be a string, a list, or an object with `@value`. */
export const stringsOf = (value: unknown): string[] =>
  [value].flat().flatMap((item) => {
    const text = isNode(item) ? item["@value"] : item;
    return typeof text === "string" && text.trim() ? text.trim() : [];
  });

const hasType = (node: Node, pattern: RegExp): boolean => stringsOf(node["@type"]).some((type) => pattern.test(type));

export const isArticle = (node: Node): boolean => hasType(node, ARTICLE_TYPE);

/** A plugin may add a BlogPosting to a page that has its own NewsArticle. */
export const newsFirst = (a: Node, b: Node): number =>
  Number(hasType(b, /NewsArticle$/)) - Number(hasType(a, /NewsArticle$/));

/** Looks only where the page's own article stands, not in lists of related ones. */
function nodesUnder(value: unknown, depth: number): Node[] {
  if (!isNode(value) || depth > DEEPEST) return [];
  if (Array.isArray(value)) return value.flatMap((item) => nodesUnder(item, depth + 1));
  if (isArticle(value)) return [value];
  const inner = nodesUnder([value["@graph"], value.mainEntity], depth + 1);
  return hasType(value, /CollectionPage$/) ? [value, ...inner] : inner;
}

/** The articles and the listing pages that one script describes. */
export function ownNodesIn(json: string): Node[] {
  try {
    return nodesUnder(JSON.parse(json.replace(NO_JSON, " ")), 0);
  } catch {
    return []; // What cannot be parsed states nothing.
  }
}
