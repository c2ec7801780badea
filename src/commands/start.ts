// Starts the user's server, and waits until it answers.
import { once, setMaxListeners } from "node:events";
import { request } from "node:http";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { GateError, messageOf } from "../shared/errors.js";
import { isLocalhost, portOf } from "../shared/hosts.js";
import { LIMITS } from "../shared/limits.js";
import { announcedIn, freePort, listeners } from "./addresses.js";
import { launch } from "../io/processes.js";

export interface Server {
  /** Where it answers, such as "http://127.0.0.1:4321/". It has a base path only if the server printed one. */
  url: string;
}

export interface Start {
  command: string;
  workspace: string;
  /** A URL in `sitemaps`, whose origin is waited for instead. */
  url?: string | undefined;
  /** Gains a function that stops every process, and resolves when they are gone. */
  cleanUps: (() => Promise<void> | void)[];
  /** Is handed a function that gives the last lines of the log so far. */
  onLog: (tail: () => string[]) => void;
}

const WITHHELD = /^(?:INPUT_|ACTIONS_|GITHUB_(?:OUTPUT|ENV|PATH|STATE|STEP_SUMMARY)$)/i;
const POLL_MS = 40;
/** How long a printed address gives way to PORT, in case it is a helper's. Frameworks label their own "Local". */
const HEAD_START_MS = { local: 500, other: 3000 };

function followLog(streams: Readable[], onLine: (line: string) => void): () => string[] {
  const cut = (line: string): string => line.slice(0, LIMITS.logLineLength);
  const plain = (line: string): string => stripVTControlCharacters(cut(line)).trimEnd();
  const unfinished = streams.map(() => "");
  let last: string[] = [];
  for (const [index, stream] of streams.entries())
    stream.setEncoding("utf8").on("data", (chunk: string) => {
      const pieces = `${unfinished[index]}${chunk}`.split(/[\r\n]/);
      unfinished[index] = cut(pieces.pop() ?? "");
      const lines = pieces.map(plain).filter(Boolean);
      last = [...last, ...lines].slice(-LIMITS.logLines);
      lines.forEach(onLine);
    });
  return () => [...last, ...unfinished.map(plain).filter(Boolean)].slice(-LIMITS.logLines);
}

/** Any status counts. The certificate is judged later, when something is read. */
async function answers(url: URL, signal: AbortSignal): Promise<boolean> {
  const send = url.protocol === "https:" ? (await import("node:https")).request : request;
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

/** Resolves to the URL with the address that answered as its host. */
async function firstAnswer(url: URL, signal: AbortSignal): Promise<URL> {
  for (let round = 1; ; round++) {
    const tried = new URL(url);
    if (isLocalhost(url.hostname)) {
      // Listing the ports is slow, so most rounds do without.
      const isIpv6 = round % 5 === 0 && listeners().some((each) => each.port === portOf(url) && each.isIpv6Loopback);
      tried.hostname = isIpv6 ? "[::1]" : "127.0.0.1";
    }
    if (await answers(tried, signal)) return tried;
    await sleep(POLL_MS, undefined, { signal });
  }
}

export async function startServer({ command, workspace, url, cleanUps, onLog }: Start): Promise<Server> {
  const taken = new Set(listeners().map(({ port }) => port));
  const named = url === undefined ? undefined : new URL(new URL(url).origin);
  if (named && isLocalhost(named.hostname) && taken.has(portOf(named)))
    throw new GateError(
      `Another server was listening at ${named.origin} before "start" ran. Stop it, use another port, or leave out "start".`,
    );

  const port = await freePort();
  const expected = named ?? new URL(`http://127.0.0.1:${port}/`);
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !WITHHELD.test(name)));
  const { child, stop } = launch(command, workspace, { ...env, PORT: String(port) });
  const waiting = new AbortController();
  const { signal } = waiting;
  setMaxListeners(0, signal);
  cleanUps.push(stop);

  const isPortKnown = named !== undefined || /\$\{?PORT\b|%PORT%/.test(command);
  const printed = new Map<number, URL>();
  const found = new Promise<URL>((resolve, reject) => {
    const fail = (what: string): void => reject(new GateError(`The "start" command ${what}`));
    const consider = async (line: string): Promise<void> => {
      const own = signal.aborted ? undefined : announcedIn(line);
      if (!own || taken.has(portOf(own)) || printed.has(portOf(own))) return;
      printed.set(portOf(own), own);
      if (isPortKnown) return;
      const answered = await firstAnswer(own, signal);
      await sleep(/\bLocal\b/.test(line) ? HEAD_START_MS.local : HEAD_START_MS.other, undefined, { signal });
      if (!listeners().some((each) => each.port === port)) resolve(answered);
    };
    onLog(followLog([child.stdout, child.stderr], (line) => void consider(line).catch(reject)));
    firstAnswer(expected, signal).then(resolve, reject);

    child.on("error", (error) => fail(`could not be run: ${messageOf(error)}`));
    child.on("exit", (code, killer) => {
      const how = killer ? `was ended by ${killer}` : `exited with code ${code}`;
      const advice = code === 0 ? " It must keep running, in the foreground." : "";
      // The end of its log may still be in the pipes, which a process that it left behind may hold open.
      void once(child, "close", { signal: AbortSignal.timeout(200) })
        .catch(() => undefined)
        .then(() => fail(`${how} before its server answered.${advice}`));
    });
    const advice = named ? "" : ` Have it listen on $PORT, or put its URL in "sitemaps".`;
    sleep(LIMITS.startSeconds * 1000, undefined, { signal }).then(
      () => fail(`gave no answer at ${expected.origin} within ${LIMITS.startSeconds} s.${advice}`),
      reject,
    );
  });
  try {
    const answered = await found;
    if (named) return { url: named.href };
    // A server prints its base path just after it begins to listen.
    if (!printed.has(portOf(answered))) await sleep(POLL_MS);
    return { url: answered.origin + (printed.get(portOf(answered))?.pathname ?? "/") };
  } finally {
    waiting.abort();
  }
}
