// Starts the user's server, and waits until it answers.
import { setMaxListeners } from "node:events";
import { request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { GateError } from "../shared/errors.js";
import { isLocalhost, portOf } from "../shared/hosts.js";
import { LIMITS } from "../shared/limits.js";
import { type Message, say } from "../shared/message.js";
import { announcedIn, freePort, listeners } from "./addresses.js";
import { type CommandOptions, runCommand } from "./run.js";

export interface Server {
  /** Its address, such as "http://127.0.0.1:4321/". It has a base path only if the server printed one. */
  url: string;
  /** It listens on the port in `PORT`, which no source file can know. */
  isOnGivenPort: boolean;
}

interface StartOptions extends CommandOptions {
  /** A URL that the user named. If there is one, the server is expected at its origin and not at $PORT. */
  url?: string | undefined;
}

const POLL_MS = 40;
/**
 * A printed address may belong to a helper process, so $PORT gets this much more time to open.
 * The wait is short for a line with "Local", because that is how frameworks label their own address.
 */
const WAIT_FOR_PORT_MS = { local: 500, other: 3000 };

/** Any HTTP status shows that the server is up. Its certificate is checked later, when a file is read. */
function isAnswering(url: URL, signal: AbortSignal): Promise<boolean> {
  const send = url.protocol === "https:" ? process.getBuiltinModule("node:https").request : request;
  return new Promise((resolve) => {
    const probe = send(new URL("robots.txt", url), { agent: false, rejectUnauthorized: false, signal });
    probe.on("error", () => resolve(false));
    probe.on("response", () => {
      resolve(true);
      probe.destroy();
    });
    probe.end();
  });
}

/** Asks until the server answers. In the result, `localhost` is replaced by the IP address that answered. */
async function waitForAnswer(url: URL, signal: AbortSignal): Promise<URL> {
  for (let round = 1; ; round++) {
    const tried = new URL(url);
    if (isLocalhost(url.hostname)) {
      // Listing the ports is slow, so only every fifth round looks for a server on IPv6.
      const isIpv6 = round % 5 === 0 && listeners().some((each) => each.port === portOf(url) && each.isIpv6Loopback);
      tried.hostname = isIpv6 ? "[::1]" : "127.0.0.1";
    }
    if (await isAnswering(tried, signal)) return tried;
    await sleep(POLL_MS, undefined, { signal });
  }
}

export async function startServer(options: StartOptions): Promise<Server> {
  const { command, url, env } = options;
  const portsInUse = new Set(listeners().map(({ port }) => port));
  const named = url === undefined ? undefined : new URL(new URL(url).origin);
  if (named && isLocalhost(named.hostname) && portsInUse.has(portOf(named)))
    throw new GateError(
      say`Another server was listening at ${named.origin} before "start" ran. Stop it, use another port, or leave out "start".`,
    );

  const port = await freePort();
  const expected = named ?? new URL(`http://127.0.0.1:${port}/`);
  const waiting = new AbortController();
  const { signal } = waiting;
  setMaxListeners(0, signal);

  const isPortKnown = named !== undefined || /\$\{?PORT\b|%PORT%/.test(command);
  const printed = new Map<number, URL>();
  const found = new Promise<URL>((resolve, reject) => {
    const fail = (what: Message): void => reject(new GateError(say`The "start" command ${what}`));
    const tryPrintedAddress = async (line: string): Promise<void> => {
      const own = signal.aborted ? undefined : announcedIn(line);
      if (!own || portsInUse.has(portOf(own)) || printed.has(portOf(own))) return;
      printed.set(portOf(own), own);
      if (isPortKnown) return;
      const answered = await waitForAnswer(own, signal);
      await sleep(/\bLocal\b/.test(line) ? WAIT_FOR_PORT_MS.local : WAIT_FOR_PORT_MS.other, undefined, { signal });
      if (!listeners().some((each) => each.port === port)) resolve(answered);
    };
    const onLine = (line: string): void => void tryPrintedAddress(line).catch(reject);
    runCommand({ ...options, env: { ...env, PORT: String(port) }, keepsInputOpen: true }, onLine).then(
      ({ isSuccess, how }) => {
        fail(`${how} before its server answered.${isSuccess ? " It must keep running, in the foreground." : ""}`);
      },
      reject,
    );
    waitForAnswer(expected, signal).then(resolve, reject);

    const advice = named ? "" : say` Have it listen on $PORT, or put its URL in "sitemaps".`;
    sleep(LIMITS.startSeconds * 1000, undefined, { signal }).then(
      () => fail(say`gave no answer at ${expected.origin} within ${LIMITS.startSeconds} s.${advice}`),
      reject,
    );
  });
  try {
    const answered = await found;
    if (named) return { url: named.href, isOnGivenPort: false };
    // A server prints its base path just after it begins to listen.
    if (!printed.has(portOf(answered))) await sleep(POLL_MS);
    const path = printed.get(portOf(answered))?.pathname ?? "/";
    return { url: answered.origin + path, isOnGivenPort: portOf(answered) === port };
  } finally {
    waiting.abort();
  }
}
