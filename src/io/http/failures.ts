// The message for each way in which a request can fail. It follows the URL in a sentence, and says what to do.
import type { IncomingHttpHeaders } from "node:http";
import type { Failure } from "../../model/deployment.js";
import { codeOf, messageOf } from "../../shared/errors.js";
import { LIMITS } from "../../shared/limits.js";
import { type Message, plainText, quote, quotePath, say } from "../../shared/message.js";
import { plural } from "../../shared/text.js";

const USE_HEADERS = say`Pass a bypass token or other credentials in "headers", which go to the origin that you name and to no other.`;

const LOGIN_PATH =
  /\/(?:wp-)?(?:log[-_]?in|sign[-_]?in|sso|sso-api|oauth2?|auth|authorize|authenticate|password)(?:\.\w+)?(?:\/|$)/i;
const LOGIN_HOST = /^(?:login|signin|sso|auth|accounts)\./;
const CHALLENGE_PAGE =
  /<title>(?:Just a moment\.\.\.|Vercel Security Checkpoint|Attention Required! \| Cloudflare)<|\/\.well-known\/sgcaptcha\/|<script id="anubis_challenge"|<iframe[^<>]*\/_Incapsula_Resource|\/_Incapsula_Resource[^<>]*>\s*<\/script>\s*(?:<\/head>\s*)?<body>\s*<\/body>/;

const broken = (reason: Message): Failure => ({ kind: "broken", reason });

const down = (reason: Message): Failure => ({ ...broken(reason), isDown: true });

/** Leaves out the query, because it may hold a token. */
const quoteUrl = (url: URL): Message => quotePath(url.origin + url.pathname);

export const isLogin = ({ hostname, pathname }: URL): boolean => LOGIN_PATH.test(pathname) || LOGIN_HOST.test(hostname);

export const loginRedirect = (to: URL): Failure => ({
  kind: "denied",
  reason: say`redirects to a login at ${quoteUrl(to)}. ${USE_HEADERS}`,
});

export const foreignRedirect = (to: URL): Failure => ({
  kind: "redirected",
  location: to.href,
  reason: say`redirects to ${quoteUrl(to)}, which you did not name. If that host serves this very deployment, add it to "allow-hosts". If it is a login, use "headers".`,
});

export const outwardRedirect = (to: URL): Failure => ({
  kind: "redirected",
  location: to.href,
  reason: say`redirects to ${quoteUrl(to)}, which is outside the site's path and so may be another deployment's. Name that URL if it is the one to check.`,
});

export const redirectDespiteName = (to: URL): Failure => ({
  kind: "redirected",
  reason: say`redirects to ${quoteUrl(to)}, even when it is asked with that origin in "Host" and "X-Forwarded-Proto". Have the server trust those headers, or turn its redirect off for this check.`,
});

/** `at` is where the request failed, if a redirect led there. */
export const afterRedirect = (at: URL | undefined, failure: Failure): Failure =>
  at ? { ...failure, reason: say`redirects to ${quoteUrl(at)}, which ${failure.reason}` } : failure;

export const endlessRedirect = (): Failure => ({
  ...broken(`redirects more than ${LIMITS.redirects} times, which is the limit. Look for a redirect loop.`),
  isLoop: true,
});

export const cookieWall = (): Failure => ({
  kind: "denied",
  reason: say`redirects until its cookie is sent back, as a paywall may. Google keeps no cookies, so it must be let through in another way. ${USE_HEADERS}`,
});

export const shortBody = (): Failure =>
  broken(
    "stops short each time, and the server gives no length. Either the connection is cut, or the file itself is incomplete. See the server's log, and the end of the file.",
  );

export const timedOut = (seconds: number): Failure =>
  broken(
    say`timed out after ${plural(seconds, "second")}. Raise "timeout", or set "wait" if the deployment is still starting.`,
  );

export function challengeIn(status: number, headers: IncomingHttpHeaders, body: Buffer): Failure | undefined {
  const hasChallengeHeader = ["cf-mitigated", "x-vercel-mitigated", "x-amzn-waf-action"].some((name) =>
    /challenge|captcha/.test(String(headers[name])),
  );
  const isChallengePage =
    /html/.test(String(headers["content-type"])) && CHALLENGE_PAGE.test(body.toString("latin1", 0, 8192));
  return hasChallengeHeader || isChallengePage
    ? { kind: "denied", status, reason: say`answered ${status} with a bot challenge. ${USE_HEADERS}` }
    : undefined;
}

function adviceForStatus(status: number): Message {
  if (status === 407) return ": the proxy wants credentials. Put them in the proxy variable's URL.";
  if (status === 429)
    return say`: too many requests. Try later, or exempt the gate from the rate limit with "headers".`;
  return say`. See the server's log${status >= 500 ? say`, or set "wait" if the deployment is still starting` : ""}.`;
}

export function statusFailure(status: number): Failure {
  const answered = `answered ${status}`;
  if (status === 404 || status === 410)
    return { kind: "absent", status, reason: `${answered}: nothing is there. Check the path and the deployment.` };
  if (status === 401 || status === 403)
    return { kind: "denied", status, reason: say`${answered}: access is restricted. ${USE_HEADERS}` };
  return { kind: "broken", status, reason: say`${answered}${adviceForStatus(status)}` };
}

export const isDroppedConnection = (error: unknown): boolean =>
  ["ECONNRESET", "EPIPE", "EAI_AGAIN"].includes(codeOf(error));

export function networkFailure(error: unknown): Failure {
  const code = codeOf(error);
  const detail = quote(messageOf(error).split("\n")[0] || code);
  if (/^(?:ENOTFOUND|EAI_)/.test(code))
    return broken(
      say`could not be fetched, because a host name does not resolve: ${detail}. Check its spelling and DNS.`,
    );
  if (code === "ECONNREFUSED")
    return down(
      say`could not be fetched, because the connection was refused: ${detail}. Start the server first, or set "wait". If that is a proxy's address, check the proxy variables.`,
    );
  if (isDroppedConnection(error))
    return down(
      "could not be fetched, because the connection kept dropping before the answer was complete. See the server's log.",
    );
  if (code.startsWith("HPE_"))
    return broken(
      say`answered with malformed HTTP, which Node's strict parser refuses: ${detail}. A browser may forgive that. Mend the headers or chunks that the server, or a proxy before it, sends.`,
    );
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) {
    return broken(
      say`has a TLS certificate that is not accepted: ${detail}. Repair it, or name a private authority in NODE_EXTRA_CA_CERTS.`,
    );
  }
  if (/SSL|TLS|EPROTO/.test(code))
    return broken(
      say`could not be fetched, because the TLS handshake failed: ${quote(code)}. Does the server speak https on this port?`,
    );
  if (/proxy/i.test(plainText(detail)))
    return broken(say`could not be fetched through the proxy: ${detail}. Check HTTPS_PROXY and NO_PROXY.`);
  return broken(say`could not be fetched: ${detail}. Check the server and the network.`);
}
