// Matches a path against all the patterns of a robots.txt at once. They share a tree, so their number hardly counts.

/** `onProgress` is called after each wildcard, and may throw. */
type Matcher<Rule> = (path: string, onProgress: () => void) => Rule | undefined;

/** Edges of the tree are ASCII codes, and these two. */
const STAR = 128;
const END = 129;
const edgeFrom = (node: number, code: number): number => node * (END + 1) + code;

/**
 * Finds the earliest of `rules` that matches a path. Patterns and paths are ASCII. In a pattern, `*` is any text and
 * a last `$` is the path's end.
 */
export function firstMatchAmong<Rule extends { pattern: string }>(rules: Rule[]): Matcher<Rule> {
  const edges = new Map<number, number>();
  const ruleAt = new Map<number, number>();
  for (const [index, { pattern }] of rules.entries()) {
    let node = 0;
    for (const [token, star, end] of pattern.matchAll(/(\*+)|(\$$)|[^]/g)) {
      const code = star ? STAR : end ? END : token.charCodeAt(0);
      const edge = edgeFrom(node, code);
      node = edges.get(edge) ?? edges.size + 1;
      edges.set(edge, node);
    }
    if (!ruleAt.has(node)) ruleAt.set(node, index);
  }

  return (path, onProgress) => {
    let first = rules.length;
    // A star is tried once, from the earliest place that reaches it. That covers the later ones: no backtracking.
    const stars = new Map<number, number>();
    function follow(from: number, start: number): void {
      let node: number | undefined = from;
      for (let at = start; node !== undefined; at++) {
        first = Math.min(first, ruleAt.get(node) ?? first);
        const star = edges.get(edgeFrom(node, STAR));
        if (star !== undefined && !stars.has(star)) stars.set(star, at);
        node = edges.get(edgeFrom(node, at < path.length ? path.charCodeAt(at) : END));
      }
    }
    follow(0, 0);
    for (const [star, earliest] of stars) {
      for (let start = earliest; start <= path.length; start++) follow(star, start);
      onProgress();
    }
    return rules[first];
  };
}
