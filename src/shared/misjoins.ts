// Finds a "misjoin": a URL whose origin and path were joined wrongly, such as https://example.comnews/1.
import { rememberLast } from "./collections.js";
import { isDevelopmentOrigin } from "./hosts.js";
import { LIMITS } from "./limits.js";
import { TOP_LEVEL_DOMAINS } from "./tlds.static.js";

export interface Misjoin {
  /** Completes "The URL …". */
  problem: string;
  /** The corrected URL. */
  meant: string;
  /** If false, `meant` is only the most likely correction. */
  isCertain: boolean;
}

interface UrlParts {
  url: string;
  scheme: string;
  /** With any port. */
  host: string;
  /** All that follows the host. */
  rest: string;
}

type Detector = (parts: UrlParts, knownHosts: string[]) => Misjoin | undefined;

function splitUrl(url: string): UrlParts {
  const [, scheme = "", host = "", rest = ""] = /^(https?:\/\/)([^/?#]*)([^]*)/i.exec(url) ?? [];
  return { url, scheme, host, rest };
}

const normalHost = (host: string): string => host.toLowerCase().replace(/^www\./, "");

const isDevelopment = ({ scheme, host }: UrlParts): boolean =>
  URL.canParse(scheme + host) && isDevelopmentOrigin(scheme + host);

const backslashes: Detector = ({ url }) => {
  const [head = ""] = url.split(/[?#]/, 1);
  if (!head.includes("\\") || !/^https?:[\\/]/i.test(head)) return undefined;
  const meant = head.replace(/[\\/]+/g, (run) => (run.includes("\\") ? "/" : run)).replace(/:\/+/, "://");
  return { problem: "has a backslash for a slash", meant: meant + url.slice(head.length), isCertain: true };
};

const schemeTwice: Detector = ({ url }) => {
  const [, first, second, rest] = /^(https?)(?::\/*)?(https?)(?::\/+|\/\/)([^]+)/i.exec(url) ?? [];
  if (!rest) return undefined;
  const scheme = [first, second].some((each) => each?.length === "https".length) ? "https" : "http";
  return { problem: "has its scheme twice", meant: `${scheme}://${rest}`, isCertain: true };
};

/** A second URL before any query. A parser or a path function may have dropped its colon or a slash. */
const SECOND_URL = /^(https?:\/\/[^/?#]+?)(\/[^?#]*?)?(https?)(?::\/+|\/\/|(%3A%2F%2F))([^/?#][^]*)/i;
/** A path that holds another URL on purpose, as that of a web archive or a proxy does. */
const WRAPPER_PATH = /\d{8}|\b(?:archives?|web|proxy|cache|redirect|share|out|go|amp|translate|cdn-cgi|images?)\b/i;

const originTwice: Detector = (outer, knownHosts) => {
  const [, origin, between = "", scheme = "", encoded, tail = ""] = SECOND_URL.exec(outer.url) ?? [];
  if (!origin || WRAPPER_PATH.test(between)) return undefined;
  const first = splitUrl(origin);
  const second = splitUrl(`${scheme}://${encoded ? tail.replace(/%2F/gi, "/") : tail}`);
  const isSame = normalHost(first.host) === normalHost(second.host);
  const isOwn = isSame || isDevelopment(second) || second.host.endsWith(`.${normalHost(first.host)}`);
  // Another site's URL inside the path is no mistake, because an archive or a proxy may serve it.
  if (between && !(isOwn && second.host.search(/[.:]|^localhost$/) >= 0)) return undefined;
  const known = [second, first].find(({ host }) => knownHosts.includes(host.toLowerCase()));
  const chosen = known ?? (isDevelopment(second) ? first : second);
  return {
    problem: isSame ? "has its origin twice" : "has two origins",
    meant: chosen.scheme + chosen.host + second.rest,
    isCertain: isSame || known !== undefined,
  };
};

const hostTwice: Detector = ({ scheme, host, rest }) => {
  // The host may be the first segment of the path. Later it counts only after "//", as in /base//example.com/page.
  const [, segment = "", after = ""] = /^(?:[^?#:]*\/\/(?=[^/?#.]+\.)|\/+)([^/?#]+)(\/[^]+)/.exec(rest) ?? [];
  const doubled = /^((?:www\.)?([^.]+\..+))(?:www\.)?\2$/i.exec(host.slice(0, 512))?.[1];
  const isInPath = host.includes(".") && normalHost(segment) === normalHost(host);
  if (!doubled && !isInPath) return undefined;
  return { problem: "has its host twice", meant: scheme + (doubled ? doubled + rest : host + after), isCertain: true };
};

/** Endings of private host names, which are not in the list of top-level domains. */
const PRIVATE_ENDING = /^(?:test|example|invalid|local\w*|internal|intranet|private|onion|lan|home|corp|docker|svc)$/;
const FILE_EXTENSION = /(?:\.(?:xml|gz|s?html?|php|aspx?|jsp|txt)){1,4}$/i;

const isTopLevel = rememberLast((label) => TOP_LEVEL_DOMAINS.includes(` ${label} `));

/** Where the host ends, if its last label is a top-level domain with more after it. */
function likelyHostLength(name: string): number | undefined {
  const start = name.lastIndexOf(".") + 1;
  const label = name.slice(start);
  if (!start || PRIVATE_ENDING.test(label)) return undefined;
  for (let length = Math.min(label.length - 1, 24); length > 1; length--)
    if (isTopLevel(label.slice(0, length)) && /^(?:\d|..)/.test(label.slice(length))) return start + length;
  return undefined;
}

const pathInHost: Detector = ({ scheme, host: written, rest }, knownHosts) => {
  const host = written.toLowerCase();
  if (knownHosts.includes(host) || /[@[]/.test(host)) return undefined;
  const name = host.replace(FILE_EXTENSION, "");
  if (isTopLevel(name.slice(name.lastIndexOf(".") + 1))) return undefined;
  // If a known host ends in a digit, a further digit makes a different port or IP address, and starts no path.
  const known = knownHosts.find(
    (other) => host.startsWith(other) && (/\d$/.test(other) ? /^[^\d.:]/ : /^[^.:]/).test(host.slice(other.length)),
  );
  const port = /^[^:]+:\d+(?=[^\d:])/.exec(host)?.[0];
  const length = (known ?? port)?.length ?? (host.includes(":") ? undefined : likelyHostLength(name));
  if (length === undefined) return undefined;
  const path = written.slice(length).replace(/%2F/gi, "/").replace(/^\//, "");
  return {
    problem: "has no slash between its host and its path",
    meant: `${scheme}${written.slice(0, length)}/${path}${rest}`,
    isCertain: (known ?? port) !== undefined,
  };
};

const DETECTORS = [backslashes, schemeTwice, originTwice, hostTwice, pathInHost];
const MAX_MISTAKES = 4;

/** `knownOrigins` are assumed to be correct. They show where the host ends and the path begins. */
export function misjoinIn(url: string, knownOrigins: readonly (string | undefined)[] = []): Misjoin | undefined {
  if (url.length > LIMITS.urlLength) return undefined;
  const knownHosts = knownOrigins.flatMap((origin) => (origin ? splitUrl(origin).host : []));
  let found: Misjoin | undefined;
  for (let round = 0; round < MAX_MISTAKES; round++) {
    const parts = splitUrl(found?.meant ?? url);
    const next = DETECTORS.reduce<Misjoin | undefined>(
      (first, detect) => first ?? detect(parts, knownHosts),
      undefined,
    );
    if (!next) break;
    found = found ? { ...found, meant: next.meant, isCertain: found.isCertain && next.isCertain } : next;
  }
  return found;
}

/** A service that resizes images takes its settings, and then the URL of the original. */
const RESIZED = /^https?:\/\/[^/?#]+\/+[^/?#:]+\/(?:[^?#]*\/)?https?(?::|%3A)/i;

/** A URL with a simple path, as nearly every image has. Only its origin needs to be checked, which is faster. */
const PLAIN_FILE = /^(https?:\/\/[\w.:-]+)(?:\/[\w,=~-]+)*\/[\w.%~-]+(?:\?|$)/;
const isWellFormedOrigin = rememberLast((origin) => !misjoinIn(origin));

/** Like `misjoinIn`. Images are often on another host, so this also finds the page's origin before that host's URL. */
export function misjoinInImage(url: string, pageOrigin: string | undefined): Misjoin | undefined {
  if (url.length > LIMITS.urlLength || RESIZED.test(url)) return undefined;
  const origin = PLAIN_FILE.exec(url)?.[1];
  if (origin && isWellFormedOrigin(origin)) return undefined;
  const misjoin = misjoinIn(url, [pageOrigin]);
  if (misjoin) return misjoin;
  const { scheme, host, rest } = splitUrl(url);
  const [, ownScheme, second = "", ending = ""] = /^\/+(?:(https?):\/+|\/)([^/?#]+\.([a-z]+)\/[^]+)/.exec(rest) ?? [];
  if (!isTopLevel(ending) || (ownScheme && scheme + host !== pageOrigin)) return undefined;
  return { problem: "has two origins", meant: (ownScheme ? `${ownScheme}://` : scheme) + second, isCertain: false };
}

export const urlMeantBy = (url: string, knownOrigins?: readonly (string | undefined)[]): string =>
  misjoinIn(url, knownOrigins)?.meant ?? url;
