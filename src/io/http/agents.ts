// The connections of a run: kept alive, and through a proxy where the environment names one.
import { Agent } from "node:http";
import { getDefaultAutoSelectFamilyAttemptTimeout } from "node:net";
import { GateError } from "../../shared/errors.js";
import { isLoopback, portOf } from "../../shared/hosts.js";

/** Node drops each address but a host's last after 250 ms. This is enough for a distant host and one lost packet. */
const MILLISECONDS_FOR_AN_ADDRESS = 2_000;

/** An empty variable counts as unset, so it does not hide its twin. */
const variable = (name: string): string | undefined =>
  [process.env[name], process.env[name.toUpperCase()]].find(Boolean);

/** As in curl and on GitHub's runners, an entry of NO_PROXY covers its subdomains too. */
function proxyFor(url: URL): string | undefined {
  const { protocol, hostname } = url;
  const isSecure = protocol === "https:";
  const names = [`.${hostname}`, `.${hostname}:${portOf(url)}`];
  const exempt =
    variable("no_proxy")
      ?.toLowerCase()
      .match(/[^\s,]+/g) ?? [];
  const isExempt = exempt.some(
    (each) => each === "*" || names.some((name) => name.endsWith(each.replace(/^\*?\.?/, "."))),
  );
  if (isExempt || isLoopback(hostname)) return undefined;
  return [isSecure && variable("https_proxy"), variable("http_proxy")].find((each): each is string => Boolean(each));
}

/** `signal` ends a connection to a proxy that is still being set up, which the agent does not yet know of. */
export async function agentFor(url: URL, signal: AbortSignal): Promise<Agent> {
  const isSecure = url.protocol === "https:";
  const proxy = proxyFor(url);
  const options = {
    keepAlive: true,
    autoSelectFamilyAttemptTimeout: Math.max(MILLISECONDS_FOR_AN_ADDRESS, getDefaultAutoSelectFamilyAttemptTimeout()),
  };
  if (!proxy) return new (isSecure ? (await import("node:https")).Agent : Agent)(options);
  if (!/^https?:$/.test(URL.parse(proxy)?.protocol ?? ""))
    throw new GateError('HTTP_PROXY and HTTPS_PROXY must be URLs such as "http://proxy.example:3128".');
  // Plain http goes to a proxy as a request, since many refuse a tunnel to port 80.
  return isSecure
    ? new (await import("https-proxy-agent")).HttpsProxyAgent(proxy, { ...options, signal })
    : new (await import("http-proxy-agent")).HttpProxyAgent(proxy, { ...options, signal });
}
