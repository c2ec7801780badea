// Sends one request and decompresses its response, within a time limit.
import type http from "node:http";
import type { Agent, IncomingHttpHeaders, IncomingMessage } from "node:http";
import { pipeline, type Readable } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { VERSION } from "../../shared/package.static.js";
import { pathOf } from "../../shared/paths.js";
import { type ReadLimit, type Body, collect } from "../body.js";

export interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  body: Body;
}

export interface SendOptions {
  readLimit: ReadLimit;
  headers?: Record<string, string>;
  /** Makes the request a POST with this body. It must change nothing on the server, because it may be retried. */
  json?: object | undefined;
}

const OWN_HEADERS = { "user-agent": `news-sitemap-gate/${VERSION}`, accept: "*/*", "accept-encoding": "gzip, br" };
/** Enough to recognise a bot challenge. Most error pages fit, so their connection can be used again. */
const ERROR_PAGE_LIMIT: ReadLimit = { maxBytes: 1 << 16 };

export const isSuccess = (status: number): boolean => status >= 200 && status < 300;

function decompress(body: Readable, encoding: unknown): Readable {
  const name = String(encoding).toLowerCase();
  const decoder =
    name === "br" ? createBrotliDecompress() : /^(?:x-)?gzip$|^deflate$/.test(name) ? createUnzip() : undefined;
  return decoder ? pipeline(body, decoder, () => undefined) : body;
}

async function read(response: IncomingMessage, readLimit: ReadLimit): Promise<Reply> {
  const { statusCode: status = 0, headersDistinct } = response;
  // Repeated headers stay apart, since each X-Robots-Tag may address another crawler.
  const headers: IncomingHttpHeaders = Object.fromEntries(
    Object.entries(headersDistinct).map(([name, values = []]) => [name, values.length > 1 ? values : values[0]]),
  );
  const body = await collect(
    decompress(response, headers["content-encoding"]),
    isSuccess(status) ? readLimit : ERROR_PAGE_LIMIT,
  );
  return { status, headers, body };
}

/** Returns undefined if the time runs out. Throws on a network error. */
export async function exchange(
  url: URL,
  options: SendOptions,
  agent: Agent,
  seconds: number,
  signal: AbortSignal,
): Promise<Reply | undefined> {
  const { headers, json, readLimit } = options;
  // `import()` would load all that the module can export, such as Node's WebSocket client.
  const { request } = process.getBuiltinModule(url.protocol === "https:" ? "node:https" : "node:http") as typeof http;
  const sent = request(url.origin, {
    agent,
    method: json ? "POST" : "GET",
    path: pathOf(url),
    headers: { ...OWN_HEADERS, ...(json && { "content-type": "application/json" }), ...headers },
    maxHeaderSize: 1 << 18,
    signal,
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    return await new Promise((resolve, reject) => {
      let response: IncomingMessage | undefined;
      timer = setTimeout(resolve, seconds * 1000, undefined);
      // If the body has no length, only this event shows a reset connection. The response ends as if it were complete.
      sent.on("error", (error) => {
        if (!response?.complete) reject(error);
      });
      sent.on("proxyConnect", ({ statusCode = 200 }: { statusCode?: number }) => {
        if (statusCode !== 200) reject(new Error(`the proxy answered ${statusCode} when asked for a tunnel`));
      });
      sent.on("response", (incoming) => {
        response = incoming;
        read(incoming, readLimit).then(resolve, reject);
      });
      sent.end(json && JSON.stringify(json));
    });
  } finally {
    clearTimeout(timer);
    // This does not close the connection of a finished request, which the agent keeps for the next one.
    sent.destroy();
  }
}
