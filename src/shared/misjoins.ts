// URLs whose origin and path were put together wrongly, and what was meant.
import { rememberLast } from "./collections.js";
import { isDevelopmentOrigin } from "./hosts.js";
import { LIMITS } from "./limits.js";
import { TOP_LEVEL_DOMAINS } from "./tlds.static.js";

export interface Misjoin {
  /** Completes "The URL …". */
  problem: string;
  meant: string;
  /** Otherwise `meant` is only the likeliest reading. */
  isCertain: boolean;
}

interface Parts {
  url: string;
  scheme: string;
  /** With any port. */
  host: string;
  /** All that follows the host. */
  rest: string;
}

type Detector = (parts: Parts, knownHosts: string[]) => Misjoin | undefined;

function partsOf(url: string): Parts {
  const [, scheme = "", host = "", rest = ""] = /^(https?:\/\/)([^/?#]*)([^]*)/i.exec(url) ?? [];
  return { url, scheme, host, rest };
}

const bare = (host: string): string => host.toLowerCase().replace(/^www\./, "");

const isDevelopment = ({ scheme, host }: Parts): boolean =>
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
/** A path that takes a URL on purpose. */
const CARRIER = /\d{8}|\b(?:archives?|web|proxy|cache|redirect|share|out|go|amp|translate|cdn-cgi|images?)\b/i;

const originTwice: Detector = (outer, knownHosts) => {
  const [, origin, between = "", scheme = "", encoded, tail = ""] = SECOND_URL.exec(outer.url) ?? [];
  if (!origin || CARRIER.test(between)) return undefined;
  const first = partsOf(origin);
  const second = partsOf(`${scheme}://${encoded ? tail.replace(/%2F/gi, "/") : tail}`);
  const isSame = bare(first.host) === bare(second.host);
  const isOwn = isSame || isDevelopment(second) || second.host.endsWith(`.${bare(first.host)}`);
  // After a slash, another site's URL is what an archive or a proxy serves.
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
  // Further down, only after two slashes: a URL without a scheme that was joined to a base path.
  const [, segment = "", after = ""] = /^(?:[^?#:]*\/\/(?=[^/?#.]+\.)|\/+)([^/?#]+)(\/[^]+)/.exec(rest) ?? [];
  const doubled = /^((?:www\.)?([^.]+\..+))(?:www\.)?\2$/i.exec(host.slice(0, 512))?.[1];
  const isInPath = host.includes(".") && bare(segment) === bare(host);
  if (!doubled && !isInPath) return undefined;
  return { problem: "has its host twice", meant: scheme + (doubled ? doubled + rest : host + after), isCertain: true };
};

/** Names that are not in the public DNS, but end real hosts. */
const PRIVATE_ENDING = /^(?:test|example|invalid|local\w*|internal|intranet|private|onion|lan|home|corp|docker|svc)$/;
const FILE_EXTENSION = /(?:\.(?:xml|gz|s?html?|php|aspx?|jsp|txt))+$/i;

const isTopLevel = (label: string): boolean => TOP_LEVEL_DOMAINS.includes(` ${label} `);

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
  // After a port or an IP address, a digit makes another one.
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
const MOST_MISTAKES = 4;

/** `knownOrigins` are taken to be sound, and tell where a host ends. */
export function misjoinIn(url: string, knownOrigins: readonly (string | undefined)[] = []): Misjoin | undefined {
  if (url.length > LIMITS.urlLength) return undefined;
  const knownHosts = knownOrigins.flatMap((origin) => (origin ? partsOf(origin).host : []));
  let found: Misjoin | undefined;
  for (let round = 0; round < MOST_MISTAKES; round++) {
    const parts = partsOf(found?.meant ?? url);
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

/** Nearly every image's URL: one that only its host can spoil. */
const PLAIN_FILE = /^(https?:\/\/[\w.:-]+)(?:\/[\w,=~-]+)*\/[\w.%~-]+(?:\?|$)/;
const isSoundOrigin = rememberLast((origin) => !misjoinIn(origin));

/** Images are often on another host, so there the page's origin may also stand before a foreign URL. */
export function misjoinInImage(url: string, pageOrigin: string | undefined): Misjoin | undefined {
  if (url.length > LIMITS.urlLength || RESIZED.test(url)) return undefined;
  const origin = PLAIN_FILE.exec(url)?.[1];
  if (origin && isSoundOrigin(origin)) return undefined;
  const misjoin = misjoinIn(url, [pageOrigin]);
  if (misjoin) return misjoin;
  const { scheme, host, rest } = partsOf(url);
  const [, ownScheme, second = "", ending = ""] = /^\/+(?:(https?):\/+|\/)([^/?#]+\.([a-z]+)\/[^]+)/.exec(rest) ?? [];
  if (!isTopLevel(ending) || (ownScheme && scheme + host !== pageOrigin)) return undefined;
  return { problem: "has two origins", meant: (ownScheme ? `${ownScheme}://` : scheme) + second, isCertain: false };
}

export const urlMeantBy = (url: string, knownOrigins?: readonly (string | undefined)[]): string =>
  misjoinIn(url, knownOrigins)?.meant ?? url;
