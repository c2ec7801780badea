// Finds the articles in a page's structured data.

type Node = Record<string, unknown>;

/** schema.org's Article and its subtypes. */
const ARTICLE_TYPE =
  /(?:^|[/:])(?:[A-Za-z]{0,40}Article|(?:Live)?BlogPosting|SocialMediaPosting|DiscussionForumPosting|Report|APIReference)$/;
const DEEPEST = 6;

const isNode = (value: unknown): value is Node => typeof value === "object" && value !== null;

/** A value may be a string, a list, or an object with `@value`. */
export const stringsOf = (value: unknown): string[] =>
  [value].flat().flatMap((item) => {
    const text = isNode(item) ? item["@value"] : item;
    return typeof text === "string" && text.trim() ? text.trim() : [];
  });

/** Looks only where the page's own article stands, not in lists of related ones. */
function articlesUnder(value: unknown, depth: number): Node[] {
  if (!isNode(value) || depth > DEEPEST) return [];
  if (Array.isArray(value)) return value.flatMap((item) => articlesUnder(item, depth + 1));
  if (stringsOf(value["@type"]).some((type) => ARTICLE_TYPE.test(type))) return [value];
  return articlesUnder([value["@graph"], value.mainEntity], depth + 1);
}

export function articlesIn(json: string): Node[] {
  try {
    return articlesUnder(JSON.parse(json), 0);
  } catch {
    return []; // What cannot be parsed states nothing.
  }
}
