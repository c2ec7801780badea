// Requests, with a queue for each origin, retries, and the redirects that the caller allows.
import { setMaxListeners } from "node:events";
import type { Agent, IncomingHttpHeaders } from "node:http";
import type { Failure } from "../../model/deployment.js";
import { GateError } from "../../shared/errors.js";
import { LIMITS } from "../../shared/limits.js";
import type { ReadLimit } from "../body.js";
import type { Answer } from "../load.js";
import { agentFor } from "./agents.js";
import { exchange, isSuccess, type Reply } from "./exchange.js";
import * as failures from "./failures.js";
import { Host } from "./host.js";

interface Message {
  readLimit: ReadLimit;
  /** Sent only to this origin. */
  credentials?: { origin: string; headers: Record<string, string> } | undefined;
  /** The body of a POST that only reads, and so may be repeated. */
  json?: object | undefined;
}

export interface Request extends Message {
  url: string;
  /** Why a redirect must not be followed; asked after the login test and the http(s) test. */
  refusal: (from: URL, to: URL) => Failure | undefined;
}

interface Setback {
  failure: Failure;
  /** It speaks against the host: 429, 5xx, or no whole answer. */
  isRefusal?: boolean;
  /** The least pause before another try, in milliseconds. Without it, none is worth making. */
  retryAfter?: number | undefined;
}

type Outcome = (Reply & { failure?: undefined }) | Setback;

const REDIRECTS = [301, 302, 303, 307, 308];
const PAUSES = [250, 500, 1000];

/** Milliseconds, from either form of Retry-After. Nothing, if it is too long to wait for. */
function pauseAskedFor({ "retry-after": value = "" }: IncomingHttpHeaders): number | undefined {
  const pause = (/^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()) || 0;
  return pause > LIMITS.retryAfterSeconds * 1000 ? undefined : pause;
}

/** With neither a length nor chunks, only the content can show that the connection closed too soon. */
function stopsShort({ headers, body }: Reply, { isWhole }: ReadLimit): boolean {
  if (headers["content-length"] || /chunked/i.test(String(headers["transfer-encoding"]))) return false;
  return body.cut ? body.cut === "bad-gzip" : isWhole?.(body.bytes) === false;
}

function outcomeOf(reply: Reply, readLimit: ReadLimit): Outcome {
  const { status, headers, body } = reply;
  const isRefusal = status === 429 || status >= 500;
  const challenge = failures.challengeIn(status, headers, body.bytes);
  if (challenge) return { failure: challenge, isRefusal };
  if (isRefusal) return { failure: failures.statusFailure(status), isRefusal, retryAfter: pauseAskedFor(headers) };
  if (!isSuccess(status)) return reply;
  const encoding = String(headers["content-encoding"]);
  if (/,|zstd|compress/.test(encoding))
    return { failure: failures.networkFailure(`Content-Encoding ${encoding} was not asked for`) };
  if (stopsShort(reply, readLimit)) return { failure: failures.shortBody(), retryAfter: 0 };
  if (body.cut === "bad-gzip" && encoding === "br")
    return { failure: failures.networkFailure("the Brotli data is cut short") };
  return reply;
}

function redirectTarget({ status, headers: { location } }: Reply, from: URL): URL | null {
  if (!REDIRECTS.includes(status) || !location) return null;
  // The header may be repeated. Node reads it as Latin-1, and servers write it in UTF-8.
  const [first = ""] = [location].flat();
  return URL.parse(Buffer.from(first, "latin1").toString(), from.href);
}

export class Http {
  private readonly origins = new Map<string, { host: Host; agent: Promise<Agent> }>();
  private readonly closing = new AbortController();

  constructor(private readonly timeoutSeconds: number) {
    setMaxListeners(0, this.closing.signal);
  }

  /** Throws only a GateError: the readLimit's, or one about the proxy variables. */
  async get(request: Request): Promise<Answer> {
    let url = new URL(request.url);
    for (let redirects = 0; redirects <= LIMITS.redirects; redirects++) {
      const outcome = await this.send(url, request);
      if (outcome.failure) return { failure: outcome.failure };
      const { status, headers, body } = outcome;
      if (isSuccess(status)) return { body, url, headers };
      const next = redirectTarget(outcome, url);
      if (!next) return { failure: failures.statusFailure(status) };
      if (failures.isLogin(next) && !failures.isLogin(url)) return { failure: failures.loginRedirect(next) };
      const failure = /^https?:$/.test(next.protocol) ? request.refusal(url, next) : failures.foreignRedirect(next);
      if (failure) return { failure };
      url = next;
    }
    return { failure: failures.endlessRedirect() };
  }

  /** Ends every connection. Whatever is under way or queued fails. */
  close(): void {
    this.closing.abort();
    for (const { host, agent } of this.origins.values()) {
      host.giveUp(failures.networkFailure("the run has ended"));
      agent.then((opened) => opened.destroy()).catch(() => undefined);
    }
  }

  /** Follows no redirect, and keeps the body of a 4xx answer. */
  async send(url: URL, request: Message): Promise<Outcome> {
    const origin = this.origins.get(url.origin) ?? { host: new Host(), agent: agentFor(url, this.closing.signal) };
    this.origins.set(url.origin, origin);
    const { host } = origin;
    const agent = await origin.agent;
    return host.inTurn(async (turn) => {
      for (let attempt = 0; ; attempt++) {
        const outcome = await this.sendOnce(url, request, agent);
        if (!outcome.failure) {
          host.answered();
          return outcome;
        }
        const { failure, isRefusal, retryAfter } = outcome;
        const pause = PAUSES[attempt];
        const isLastTry = pause === undefined || retryAfter === undefined;
        if (isRefusal) host.refused(turn, failure, isLastTry);
        else host.answered();
        if (isLastTry || !(await host.pause(Math.max(pause, retryAfter)))) return outcome;
      }
    });
  }

  private async sendOnce(url: URL, { readLimit, credentials, json }: Message, agent: Agent): Promise<Outcome> {
    const seconds = this.timeoutSeconds;
    const headers = url.origin === credentials?.origin ? credentials.headers : undefined;
    try {
      const reply = await exchange(url, { agent, headers, json, readLimit, seconds, signal: this.closing.signal });
      return reply ? outcomeOf(reply, readLimit) : { failure: failures.timedOut(seconds), isRefusal: true };
    } catch (error) {
      if (error instanceof GateError) throw error;
      const retryAfter = failures.isDroppedConnection(error) ? 0 : undefined;
      return { failure: failures.networkFailure(error), isRefusal: true, retryAfter };
    }
  }
}
