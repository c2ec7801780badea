// The connections of a run: kept alive, and through a proxy where the environment names one.
import { Agent } from "node:http";
import { getProxyForUrl } from "proxy-from-env";
import { GateError } from "../../shared/errors.js";

const LOOPBACK = /^(?:(?:.+\.)?localhost\.?|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

/** `signal` ends a connection to a proxy that is still being set up, which the agent does not yet know of. */
export async function agentFor({ origin, hostname, protocol }: URL, signal: AbortSignal): Promise<Agent> {
  const isSecure = protocol === "https:";
  const proxy = LOOPBACK.test(hostname) ? "" : getProxyForUrl(origin);
  if (!proxy) return new (isSecure ? (await import("node:https")).Agent : Agent)({ keepAlive: true });
  if (!/^https?:$/.test(URL.parse(proxy)?.protocol ?? ""))
    throw new GateError('ALL_PROXY, HTTP_PROXY and HTTPS_PROXY must be URLs such as "http://proxy.example:3128".');
  const options = { keepAlive: true, signal };
  // Plain http goes to a proxy as a request, since many refuse a tunnel to port 80.
  return isSecure
    ? new (await import("https-proxy-agent")).HttpsProxyAgent(proxy, options)
    : new (await import("http-proxy-agent")).HttpProxyAgent(proxy, options);
}
