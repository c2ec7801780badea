// Creates the agent for an origin. It keeps connections open, and uses a proxy if the environment names one.
import { Agent } from "node:http";
import { getDefaultAutoSelectFamilyAttemptTimeout } from "node:net";
import { GateError } from "../../shared/errors.js";
import { isLoopback, portOf } from "../../shared/hosts.js";
import { say } from "../../shared/message.js";

/** Node tries a host's next IP address after 250 ms. That is too short for a distant host or a lost packet. */
const CONNECT_ATTEMPT_MS = 2_000;

/** Reads the lower-case variable, or the upper-case one if that is unset or empty. */
const readVariable = (name: string): string | undefined =>
  [process.env[name], process.env[name.toUpperCase()]].find(Boolean);

/** As in curl and on GitHub's runners, an entry of NO_PROXY covers its subdomains too. */
function proxyFor(url: URL): string | undefined {
  const { protocol, hostname } = url;
  const isSecure = protocol === "https:";
  const names = [`.${hostname}`, `.${hostname}:${portOf(url)}`];
  const exempt =
    readVariable("no_proxy")
      ?.toLowerCase()
      .match(/[^\s,]+/g) ?? [];
  const isExempt = exempt.some(
    (each) => each === "*" || names.some((name) => name.endsWith(each.replace(/^\*?\.?/, "."))),
  );
  if (isExempt || isLoopback(hostname)) return undefined;
  return [isSecure && readVariable("https_proxy"), readVariable("http_proxy")].find((each): each is string =>
    Boolean(each),
  );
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
    throw new GateError(say`HTTP_PROXY and HTTPS_PROXY must be URLs such as "http://proxy.example:3128".`);
  // Plain http uses no tunnel, because many proxies refuse a tunnel to port 80.
  return isSecure
    ? new (await import("https-proxy-agent")).HttpsProxyAgent(proxy, { ...options, signal })
    : new (await import("http-proxy-agent")).HttpProxyAgent(proxy, { ...options, signal });
}
