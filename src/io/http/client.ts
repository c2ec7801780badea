// The HTTP client. It queues requests for each origin, retries them, and follows the redirects that the caller allows.
import { setMaxListeners } from "node:events";
import type { Agent, IncomingHttpHeaders } from "node:http";
import type { Failure } from "../../model/deployment.js";
import { GateError } from "../../shared/errors.js";
import { LIMITS } from "../../shared/limits.js";
import { pathOf } from "../../shared/paths.js";
import type { ReadLimit } from "../body.js";
import type { Answer } from "../load.js";
import { agentFor } from "./agents.js";
import { exchange, isSuccess, type Reply, type SendOptions } from "./exchange.js";
import * as failures from "./failures.js";
import { OriginQueue } from "./origin-queue.js";

interface Request {
  url: string;
  readLimit: ReadLimit;
  /** The headers are sent only to `origin`, so a redirect cannot pass them to another host. */
  credentials?: { origin: string; headers: Record<string, string> } | undefined;
  /** Returns a failure if the redirect must not be followed. Only called for an http(s) URL that is no login. */
  refusal: (from: URL, to: URL) => Failure | undefined;
  /** If true, the same server is asked again with the new origin in its headers, as a proxy before it would. */
  isPublicName?: (from: URL, to: URL) => boolean;
}

interface FailedAttempt {
  failure: Failure;
  /** The server as a whole may be in trouble: it answered 429 or 5xx, or gave no complete answer. */
  isHostFailure?: boolean;
  /** The shortest pause before a retry, in milliseconds. Absent if a retry would not help. */
  retryAfter?: number | undefined;
}

type Outcome = (Reply & { failure?: undefined }) | FailedAttempt;

/** `name=value`, by name. */
type Cookies = Map<string, string>;

const REDIRECTS = [301, 302, 303, 307, 308];
const RETRY_PAUSES_MS = [250, 500, 1000];

/** Retry-After, which holds seconds or a date, in milliseconds. Undefined if that is too long to wait. */
function retryAfterOf({ "retry-after": value = "" }: IncomingHttpHeaders): number | undefined {
  const pause = (/^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()) || 0;
  return pause > LIMITS.retryAfterSeconds * 1000 ? undefined : pause;
}

/** Without Content-Length or chunks, only the content can show that the connection closed too soon. */
function isIncomplete({ headers, body }: Reply, { isWhole }: ReadLimit): boolean {
  if (headers["content-length"] || /chunked/i.test(String(headers["transfer-encoding"]))) return false;
  return body.cut ? body.cut === "bad-gzip" : isWhole?.(body.bytes) === false;
}

function outcomeOf(reply: Reply, readLimit: ReadLimit): Outcome {
  const { status, headers, body } = reply;
  const isHostFailure = status === 429 || status >= 500;
  const challenge = failures.challengeIn(status, headers, body.bytes);
  if (challenge) return { failure: challenge, isHostFailure };
  if (isHostFailure)
    return { failure: failures.statusFailure(status), isHostFailure, retryAfter: retryAfterOf(headers) };
  if (!isSuccess(status)) return reply;
  const encoding = String(headers["content-encoding"]);
  if (/,|zstd|compress/.test(encoding))
    return { failure: failures.networkFailure(`Content-Encoding ${encoding} was not asked for`) };
  if (isIncomplete(reply, readLimit)) return { failure: failures.shortBody(), retryAfter: 0 };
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

/** `publicName` and `cookies` are for the request's own origin only. */
function headersFor(url: URL, request: Request, publicName?: URL, cookies?: Cookies): Record<string, string> {
  const { credentials } = request;
  const headers = url.origin === credentials?.origin ? { ...credentials.headers } : {};
  if (url.origin !== new URL(request.url).origin) return headers;
  if (cookies) headers.cookie = [headers.cookie ?? [], ...cookies.values()].flat().join("; ");
  if (!publicName) return headers;
  return { ...headers, host: publicName.host, "x-forwarded-proto": publicName.protocol.slice(0, -1) };
}

export class Http {
  private readonly origins = new Map<string, { queue: OriginQueue; agent: Promise<Agent> }>();
  private readonly closing = new AbortController();

  constructor(private readonly timeoutSeconds: number) {
    setMaxListeners(0, this.closing.signal);
  }

  /** Returns network errors as a failure. Throws only a GateError, from `onBytes` or for a bad proxy variable. */
  async get(request: Request): Promise<Answer> {
    const cookies: Cookies = new Map();
    const answer = await this.follow(request, cookies, false);
    if (!answer.failure?.isLoop || !cookies.size) return answer;
    // A paywall may redirect until its cookie comes back. A true loop goes on with the cookie too.
    const { failure } = await this.follow(request, cookies, true);
    return { failure: failure ?? failures.cookieWall() };
  }

  /** Adds the cookies that the request's own origin sets to `cookies`. */
  private async follow(request: Request, cookies: Cookies, sendsCookies: boolean): Promise<Answer> {
    const first = new URL(request.url);
    let url = first;
    let isTemporary = false;
    let name: URL | undefined;
    for (let redirects = 0; redirects <= LIMITS.redirects; redirects++) {
      const sent = headersFor(url, request, name, sendsCookies ? cookies : undefined);
      const outcome = await this.send(url, { readLimit: request.readLimit, headers: sent });
      const at = url.href === first.href ? undefined : url;
      if (outcome.failure) return { failure: failures.afterRedirect(at, outcome.failure) };
      const { status, headers, body } = outcome;
      if (isSuccess(status)) return { body, status, url, isTemporary, headers };
      if (url.origin === first.origin)
        for (const line of [headers["set-cookie"] ?? []].flat())
          cookies.set(line.replace(/=.*/, ""), line.replace(/;.*/, ""));
      let next = redirectTarget(outcome, url);
      if (!next) return { failure: failures.afterRedirect(at, failures.statusFailure(status)) };
      if (failures.isLogin(next) && !failures.isLogin(url)) return { failure: failures.loginRedirect(next) };
      if (!/^https?:$/.test(next.protocol)) return { failure: failures.foreignRedirect(next) };
      if (next.origin === name?.origin) {
        if (pathOf(next) === pathOf(url)) return { failure: failures.redirectDespiteName(next) };
        next = new URL(url.origin + pathOf(next));
      } else if (next.origin !== url.origin && request.isPublicName?.(url, next)) {
        name = next;
        continue;
      }
      isTemporary ||= status !== 301 && status !== 308;
      const failure = request.refusal(url, next);
      if (failure) return { failure: { ...failure, isTemporary } };
      url = next;
    }
    return { failure: failures.endlessRedirect() };
  }

  /** Closes every connection. Running and queued requests fail. */
  close(): void {
    this.closing.abort();
    for (const { queue, agent } of this.origins.values()) {
      queue.giveUp(failures.networkFailure("the run has ended"));
      agent.then((opened) => opened.destroy()).catch(() => undefined);
    }
  }

  /** Follows no redirect, and keeps the body of a 4xx answer. */
  async send(url: URL, request: SendOptions): Promise<Outcome> {
    const origin = this.origins.get(url.origin) ?? {
      queue: new OriginQueue(),
      agent: agentFor(url, this.closing.signal),
    };
    this.origins.set(url.origin, origin);
    const { queue } = origin;
    const agent = await origin.agent;
    return queue.run(async (task) => {
      for (let attempt = 0; ; attempt++) {
        const outcome = await this.sendOnce(url, request, agent);
        if (!outcome.failure) {
          queue.recordAnswer();
          return outcome;
        }
        const { failure, isHostFailure, retryAfter } = outcome;
        const pause = RETRY_PAUSES_MS[attempt];
        const isLastTry = pause === undefined || retryAfter === undefined;
        if (isHostFailure) queue.recordFailure(task, failure, isLastTry);
        else queue.recordAnswer();
        if (isLastTry || !(await queue.pause(Math.max(pause, retryAfter)))) return outcome;
      }
    });
  }

  private async sendOnce(url: URL, request: SendOptions, agent: Agent): Promise<Outcome> {
    const seconds = this.timeoutSeconds;
    try {
      const reply = await exchange(url, request, agent, seconds, this.closing.signal);
      return reply ? outcomeOf(reply, request.readLimit) : { failure: failures.timedOut(seconds), isHostFailure: true };
    } catch (error) {
      if (error instanceof GateError) throw error;
      const retryAfter = failures.isDroppedConnection(error) ? 0 : undefined;
      return { failure: failures.networkFailure(error), isHostFailure: true, retryAfter };
    }
  }
}
