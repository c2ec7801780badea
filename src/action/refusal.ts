// Why a run may give no verdict: what it would read is not what it would vouch for.
import { getInput } from "@actions/core";
import type { Settings } from "../config/options.js";
import { GateError } from "../shared/errors.js";
import { quote, quotePath } from "../shared/text.js";
import { targetAt } from "./checkout.js";
import type { Event } from "./event.js";

export function refusalOf(settings: Settings, event: Event, workspace: string): GateError | undefined {
  const { name, commit, elsewhere } = event;
  // A status on the default branch's commit would let the wrong thing merge.
  if (settings["commit-status"] && !commit)
    return new GateError(
      `The option "commit-status" cannot be used here, because the event ${quote(name)} does not name the commit that is checked. Run on the deployment's own event.`,
    );
  // The input itself counts: the configuration file's targets are no deployment either.
  if (event.needsTarget && !getInput("sitemaps") && !settings.start)
    return new GateError(
      `The input "sitemaps" is blank, so the deployment was not checked. The event ${quote(name)} may have come without a URL. Give "sitemaps" the deployment's URL, or a path if you mean to check files.`,
    );
  const target = elsewhere && targetAt(elsewhere.wrongCommits, settings, workspace);
  if (!elsewhere || target === undefined) return undefined;
  const what = target === "." ? "the workspace" : quotePath(target);
  const otherwise = settings.start ? 'leave "start" out and give' : "give";
  return new GateError(
    `The event ${quote(name)} is about another commit than the one that is checked out, so ${what} says nothing about it. Add "ref: \${{ ${elsewhere.ref} }}" to the checkout step, but never build or start a fork's code in this workflow. Or ${otherwise} "sitemaps" a URL or a downloaded build.`,
  );
}
