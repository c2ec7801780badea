// Finds a started server's address, from the open ports of this machine and from the server's log.
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { linesFrom, readProc } from "../io/processes.js";
import { LOCALHOST_PATTERN } from "../shared/hosts.js";

interface Listener {
  port: number;
  /** It listens on ::1, which often happens to a server that binds to `localhost`. */
  isIpv6Loopback: boolean;
}

/** A row of /proc/net/tcp: address and port in hexadecimal, and the state 0A, which is "listening". */
const PROC_LISTENER = /^ *\d+: (\w+):(\w+) \S+ 0A /gm;
/** A listening row of netstat. It is recognised by its empty remote port, because Windows translates "LISTENING". */
const NETSTAT_LISTENER = /^ *tcp.*? (\S+)[.:](\d+) +\S+[.:][*0]\s/gim;
/** ::1, as /proc and as netstat write it. */
const IPV6_LOOPBACK = /^(?:0{25}10{6}|\[?::1\]?)$/;

export function listeners(): Listener[] {
  const isLinux = process.platform === "linux";
  const rows = isLinux
    ? (readProc("net/tcp") + readProc("net/tcp6")).matchAll(PROC_LISTENER)
    : linesFrom("netstat", "-an").join("\n").matchAll(NETSTAT_LISTENER);
  return Array.from(rows, ([, host = "", port = ""]) => ({
    port: parseInt(port, isLinux ? 16 : 10),
    isIpv6Loopback: IPV6_LOOPBACK.test(host),
  }));
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** A loopback address with a port, as a word of its own. The groups are the protocol, the host and the path. */
const ADDRESS = new RegExp(
  String.raw`(?<![^\s(["'<=])(?:(https?:)?//)?(${LOCALHOST_PATTERN}:\d+)(?![\w@]|\.\w)(/[\w./~%-]*)?`,
  "i",
);
/** If there are words before the address, one of them must say that the server is ready. */
const READY_WORDS = /\b(?:local|listen(?:s|ing)?|ready|running|available|serving|server|started|accepting|site|app)\b/i;
/** A line with one of these words is about another service, or about a failure. */
const OTHER_SERVICE =
  /\b(?:debugger|inspect\w*|devtools|hmr|live-?reload|ui|admin|api|graphi?ql|cms|strapi|backend|database|db|redis|mock|helper|metrics|upstream|proxy\w*|fetch\w*|waiting|connect(?:ed|ing)?|error|failed|in use)\b/i;

/** The server's own address, from a log line such as "Listening on localhost:3000". Undefined for any other line. */
export function announcedIn(line: string): URL | undefined {
  const match = ADDRESS.exec(line);
  if (!match || OTHER_SERVICE.test(line)) return undefined;
  const [, protocol = "http:", host = "", path = ""] = match;
  const label = line.slice(0, match.index).replace(/\[[^[\]]*\]/g, "");
  if (/\p{L}/u.test(label) && (!READY_WORDS.test(label) || /\bfrom\W*$/i.test(label))) return undefined;
  // A file's name or a full stop is no part of a base path.
  const url = URL.parse(`${protocol}//${host}${path.replace(/(?<!\.)\.+$/, "").replace(/\/(?:[^/]*\.[a-z]+)?$/, "")}/`);
  return url ?? undefined;
}
