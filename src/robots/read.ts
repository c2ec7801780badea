// Reads robots.txt as Google's own parser does (github.com/google/robotstxt), with what it forgives.
import type { Block, Link, Robots } from "../model/site.js";
import { memoize } from "../shared/collections.js";
import { GateError } from "../shared/errors.js";
import { LIMITS } from "../shared/limits.js";
import { firstMatchAmong } from "./patterns.js";

export interface RobotsTxt extends Pick<Robots, "content" | "blockOf" | "newsBan" | "unreadLines"> {
  sitemapLines: Pick<Link, "url" | "offset">[];
  /** Whether an Allow or Disallow line follows a User-agent line, for whichever crawler. */
  hasRules: boolean;
}

/** A key need only start like this. */
const KEYS = [
  ["user-agent", /^user[- ]?agent/i],
  ["allow", /^allow/i],
  ["disallow", /^(?:diss?all?ow|diasllow|disallaw)/i],
  ["sitemap", /^site-?map/i],
] as const;

interface Line {
  /** Absent if Google does not know it. */
  key: (typeof KEYS)[number][0] | undefined;
  /** The whole line, without any comment. */
  content: string;
  /** One character for each byte, since Google compares bytes, whatever their encoding. */
  value: string;
  line: number;
  offset: number;
}

interface Group {
  agents: Set<string>;
  rules: Line[];
}

interface PathRule {
  pattern: string;
  /** Absent for Allow. */
  block?: Block;
}

const decoded = (value: string): string => Buffer.from(value, "latin1").toString();

/** `trim` would also take the byte A0, which ends letters such as "à". */
const trimmed = (value: string): string => /[^\t-\r ](?:.*[^\t-\r ])?/.exec(value)?.[0] ?? "";

/** One spelling for patterns and paths. Whether a URL's `^` comes escaped depends on the version of Node. */
const escaped = (value: string): string =>
  value.replace(/%[\da-f]{2}|[\x80-\xff^]/gi, (found) =>
    (found.length > 1 ? found : `%${found.charCodeAt(0).toString(16)}`).toUpperCase(),
  );

function linesOf(bytes: Buffer, text: string): Line[] {
  const offsets = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  // Even the beginning of a byte-order mark is skipped.
  const body = bytes.toString("latin1").replace(/^\xef(?:\xbb\xbf?)?/, "");
  return body.split(/\r\n?|\n/).flatMap((whole, index) => {
    const content = trimmed(whole.slice(0, LIMITS.robotsLineBytes).replace(/[#\0].*/, ""));
    // A line without any colon counts if it has just two words.
    const [, name = "", value = ""] = /^([^:]*):(.*)/.exec(content) ?? /^([^\t ]+)[\t ]+([^\t ]+)$/.exec(content) ?? [];
    const key = KEYS.find(([, spelling]) => spelling.test(name))?.[0];
    return content ? { key, content, value: trimmed(value), line: index + 1, offset: offsets[index] ?? 0 } : [];
  });
}

/** Only a rule ends a run of user agents. An agent's name ends at a digit, a slash or the like. */
function groupsOf(lines: Line[]): Group[] {
  const groups: Group[] = [];
  for (const line of lines) {
    if (line.key === "user-agent") {
      if (groups.at(-1)?.rules.length !== 0) groups.push({ agents: new Set(), rules: [] });
      groups.at(-1)?.agents.add(/^(?:\*(?![^\t-\r ])|[a-z_-]+)/.exec(line.value.toLowerCase())?.[0] ?? "?");
    } else if (line.key === "allow" || line.key === "disallow") groups.at(-1)?.rules.push(line);
  }
  return groups;
}

/** The rules that a crawler obeys, in order of precedence: the longest first, and Allow before Disallow. */
function rulesFor(crawler: string, groups: Group[]): PathRule[] {
  const names = [crawler.toLowerCase(), ...(crawler === "Googlebot-News" ? ["googlebot"] : [])];
  const name = names.find((each) => groups.some(({ agents }) => agents.has(each))) ?? "*";
  return groups
    .flatMap(({ agents, rules }) => (agents.has(name) ? rules : []))
    .flatMap(({ key, value, line, offset }): PathRule[] => {
      if (!value) return [];
      const pattern = escaped(value);
      if (key === "disallow") return [{ pattern, block: { line, offset, pattern: decoded(value) } }];
      // To allow a folder's index.html is to allow the folder's own URL.
      return [{ pattern }, { pattern: pattern.replace(/\/index\.htm[^/]*$/, "/$") }];
    })
    .sort((a, b) => b.pattern.length - a.pattern.length || Number("block" in a) - Number("block" in b));
}

function newsBanIn(groups: Group[]): Block | undefined {
  const own = groups.filter(({ agents }) => agents.has("googlebot-news"));
  const rules = rulesFor("Googlebot-News", own);
  // With an Allow line, only the articles can tell whether any gets through.
  return rules.every(({ block }) => block) ? rules.find(({ pattern }) => /^\/?\**$/.test(pattern))?.block : undefined;
}

/** Other crawlers have keys of their own that take a URL, such as Host and License. */
function unreadSitemapIn({ key: known, content, offset }: Line): { key: string; url: string; offset: number }[] {
  const [, words = "", url = "", path = ""] =
    /^([\w .-]{0,40}?)[\t :=]*((?:https?:\/\/[^\s/]+|(?<=[\t :=]))(\/\S*))$/i.exec(known ? "" : content) ?? [];
  const isSitemap = /site[-_ ]?map/i.test(words + path) || (/news/i.test(words + path) && /\.xml(?:\.gz)?$/.test(path));
  return isSitemap && !/^(?:noindex|nofollow|rss|feed)$/i.test(words)
    ? [{ key: words, url: decoded(url), offset }]
    : [];
}

export function readRobotsTxt(bytes: Buffer): RobotsTxt {
  const text = new TextDecoder().decode(bytes);
  const lines = linesOf(bytes, text);
  const groups = groupsOf(lines);
  const matcherFor = memoize((crawler: string) => firstMatchAmong(rulesFor(crawler, groups)));
  const sitemapLines = lines.flatMap(({ key, value, offset }) =>
    key === "sitemap" && value ? { url: decoded(value), offset } : [],
  );
  const listed = new Set(sitemapLines.map(({ url }) => url));
  let spent = 0;

  return {
    content: { text },
    sitemapLines,
    unreadLines: lines.flatMap(unreadSitemapIn).filter(({ url }) => !listed.has(url)),
    newsBan: newsBanIn(groups),
    hasRules: groups.some(({ rules }) => rules.length > 0),
    blockOf(path, crawler) {
      const match = matcherFor(crawler);
      const started = performance.now();
      const rule = match(escaped(Buffer.from(path).toString("latin1")), () => {
        if (spent + performance.now() - started <= LIMITS.robotsSeconds * 1000) return;
        throw new GateError(
          `Matching robots.txt took more than the gate's limit of ${LIMITS.robotsSeconds} seconds. Simplify its wildcards.`,
        );
      });
      spent += performance.now() - started;
      return rule?.block;
    },
  };
}
