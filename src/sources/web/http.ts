// GET, with retries, and with redirects that stay on the hosts that the user named.
import type { IncomingHttpHeaders } from "node:http";
import { pipeline, type Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { type Dispatcher, EnvHttpProxyAgent } from "undici";
import { GateError, messageOf } from "../../shared/errors.js";
import { pathOf } from "../../shared/paths.js";
import { isAllowedHost, isTwin } from "../../shared/hosts.js";
import { LIMITS } from "../../shared/limits.js";
import type { Settings } from "../../config/options.js";
import { VERSION } from "../../shared/package.static.js";
import type { Failure } from "../../model/site.js";
import { type Appetite, type Body, collect } from "../body.js";
import type { Answer } from "../store.js";
import * as failures from "./failures.js";

/** The deployment being checked. Its headers go to its origin alone. */
export interface Deployment {
  origin: string;
  /** The site's path, with a slash at each end. */
  base: string;
  headers: Record<string, string>;
}

interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  body: Body;
}

type Outcome = (Reply & { failure?: undefined }) | { failure: Failure };

const OWN_HEADERS = { "user-agent": `news-sitemap-gate/${VERSION}`, accept: "*/*", "accept-encoding": "gzip, br" };
const REDIRECTS = [301, 302, 303, 307, 308];
const PAUSES = [250, 500, 1000];
/** Enough to recognise a challenge, and to free the connection for the next request. */
const ERROR_PAGE: Appetite = { mostBytes: 1 << 16 };

const isSuccess = (status: number): boolean => status >= 200 && status < 300;

function decoded(body: Readable, encoding: unknown): Readable {
  const name = String(encoding).toLowerCase();
  const decoder =
    name === "br" ? createBrotliDecompress() : /^(?:x-)?gzip$|^deflate$/.test(name) ? createUnzip() : undefined;
  return decoder ? pipeline(body, decoder, () => undefined) : body;
}

/** Milliseconds, from either form of Retry-After. */
function pauseAskedFor({ "retry-after": value = "" }: IncomingHttpHeaders): number {
  return (/^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()) || 0;
}

/** Honours the proxy variables. Plain http goes to a proxy as a request, since many refuse a tunnel to port 80. */
export function openDispatcher({ timeout }: Settings): Dispatcher {
  const connect = { timeout: timeout * 1000 };
  try {
    return new EnvHttpProxyAgent({
      proxyTunnel: false,
      connect,
      proxyTls: connect,
      headersTimeout: 0,
      bodyTimeout: 0,
      maxHeaderSize: 1 << 18,
    });
  } catch (error) {
    throw new GateError(
      `HTTP_PROXY and HTTPS_PROXY must be URLs such as "http://proxy.example:3128": ${messageOf(error)}.`,
    );
  }
}

export class Http {
  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly deployment: Deployment,
    private readonly settings: Settings,
  ) {}

  async get(start: string, appetite: Appetite): Promise<Answer> {
    let url = new URL(start);
    for (let redirects = 0; redirects <= LIMITS.redirects; redirects++) {
      const outcome = await this.getWithRetries(url, appetite);
      if (outcome.failure) return outcome;
      const { status, headers, body } = outcome;
      if (isSuccess(status)) return { body, url, headers };
      const next =
        REDIRECTS.includes(status) && headers.location
          ? URL.parse(Buffer.from([headers.location].flat()[0] ?? "", "latin1").toString(), url.href)
          : null;
      if (!next) return { failure: failures.statusFailure(status) };
      if (failures.isLogin(next) && !failures.isLogin(url)) return { failure: failures.loginRedirect(next) };
      if (!this.mayVisit(next)) return { failure: failures.foreignRedirect(next) };
      if (this.isOwn(url) && !this.isOwn(next) && isTwin(url.origin, next.origin))
        return { failure: failures.outwardRedirect(next) };
      url = next;
    }
    return { failure: failures.endlessRedirect() };
  }

  private isOwn({ origin, pathname }: URL): boolean {
    return isTwin(this.deployment.origin, origin) && `${pathname}/`.startsWith(this.deployment.base);
  }

  private mayVisit({ protocol, origin }: URL): boolean {
    return (
      /^https?:$/.test(protocol) &&
      (isTwin(this.deployment.origin, origin) || isAllowedHost(origin, this.settings["allow-hosts"]))
    );
  }

  private async getWithRetries(url: URL, appetite: Appetite): Promise<Outcome> {
    for (let attempt = 0; ; attempt++) {
      const pause = PAUSES[attempt];
      let asked = 0;
      try {
        const outcome = await this.getInTime(url, appetite);
        if (outcome.failure) return outcome;
        const failure = failures.challengeIn(outcome.status, outcome.headers, outcome.body.bytes);
        if (failure) return { failure };
        asked = pauseAskedFor(outcome.headers);
        const isPassing = outcome.status === 429 || outcome.status >= 500;
        if (!isPassing || pause === undefined || asked > LIMITS.retryAfterSeconds * 1000) return outcome;
      } catch (error) {
        if (pause === undefined || !failures.isDroppedConnection(error))
          return { failure: failures.networkFailure(error) };
      }
      await sleep(Math.max(pause, asked));
    }
  }

  /** A race, because undici heeds a signal only once it is connected. */
  private async getInTime(url: URL, appetite: Appetite): Promise<Outcome> {
    const { timeout } = this.settings;
    const controller = new AbortController();
    const { signal } = controller;
    try {
      return await Promise.race([
        sleep(timeout * 1000, { failure: failures.timedOut(timeout) }, { signal }),
        this.getOnce(url, appetite, signal),
      ]);
    } finally {
      controller.abort();
    }
  }

  private async getOnce(url: URL, appetite: Appetite, signal: AbortSignal): Promise<Outcome> {
    const { origin } = url;
    const sent = { ...OWN_HEADERS, ...(origin === this.deployment.origin && this.deployment.headers) };
    const response = await this.dispatcher.request({
      method: "GET",
      origin,
      path: pathOf(url),
      headers: sent,
      signal,
    });
    const { statusCode: status, headers } = response;
    const encoding = headers["content-encoding"];
    if (isSuccess(status) && /,|zstd|compress/.test(String(encoding)))
      throw new Error(`Content-Encoding ${String(encoding)} was not asked for`);
    const body = await collect(decoded(response.body, encoding), isSuccess(status) ? appetite : ERROR_PAGE);
    if (body.cut === "bad-gzip" && encoding === "br" && isSuccess(status))
      throw new Error("the Brotli data is cut short");
    return { status, headers, body };
  }
}
