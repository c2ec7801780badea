// Creates the agent for an origin. It keeps connections open, and uses a proxy if the environment names one.
import { Agent } from "node:http";
import { getDefaultAutoSelectFamilyAttemptTimeout } from "node:net";
import type { Url } from "node:url";
import { getProxyForUrl } from "proxy-from-env";
import { GateError } from "../../shared/errors.js";
import { isLoopback } from "../../shared/hosts.js";
import { say } from "../../shared/message.js";

/** Node tries a host's next IP address after 250 ms. That is too short for a distant host or a lost packet. */
const CONNECT_ATTEMPT_MS = 2_000;

/**
 * On GitHub's runners and in curl, an entry of NO_PROXY covers its subdomains too. The library matches only the exact
 * name, so it is asked about each parent domain as well.
 */
function proxyFor({ protocol, hostname, port }: URL): string | undefined {
  const domains = hostname.split(".").map((_, start, labels) => labels.slice(start).join("."));
  const proxies = domains.filter(Boolean).map((host) => getProxyForUrl({ protocol, host, port } as Url));
  return isLoopback(hostname) || proxies.includes("") ? undefined : proxies[0];
}

/** `signal` is needed because destroying the agent does not close a proxy connection that is still being opened. */
export async function agentFor(url: URL, signal: AbortSignal): Promise<Agent> {
  const isSecure = url.protocol === "https:";
  const proxy = proxyFor(url);
  const options = {
    keepAlive: true,
    autoSelectFamilyAttemptTimeout: Math.max(CONNECT_ATTEMPT_MS, getDefaultAutoSelectFamilyAttemptTimeout()),
  };
  if (!proxy) return new (isSecure ? process.getBuiltinModule("node:https").Agent : Agent)(options);
  if (!/^https?:$/.test(URL.parse(proxy)?.protocol ?? ""))
    throw new GateError(
      say`ALL_PROXY, HTTP_PROXY and HTTPS_PROXY must be http or https URLs, such as "http://proxy.example:3128".`,
    );
  // Plain http uses no tunnel, because many proxies refuse a tunnel to port 80.
  return isSecure
    ? new (await import("https-proxy-agent")).HttpsProxyAgent(proxy, { ...options, signal })
    : new (await import("http-proxy-agent")).HttpProxyAgent(proxy, { ...options, signal });
}
