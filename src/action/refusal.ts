// Stops a run that would check one thing and report on another, such as the default branch for a pull request.
import { getInput } from "@actions/core";
import type { Settings } from "../config/options.js";
import { GateError } from "../shared/errors.js";
import { quote, quotePath, say } from "../shared/message.js";
import { targetAt } from "./checkout.js";
import type { Event } from "./event.js";

export function refusalOf(settings: Settings, event: Event, workspace: string): GateError | undefined {
  const { name, commit, otherCommit } = event;
  // A status on the default branch's commit would let the wrong thing merge.
  if (settings["commit-status"] && !commit)
    return new GateError(
      say`The option "commit-status" cannot be used here, because the event ${quote(name)} does not name the commit that is checked. Run on the deployment's own event.`,
    );
  // This reads the input and not the settings, because paths from the configuration file are not the deployment.
  if (event.needsTarget && !getInput("sitemaps") && !settings.start)
    return new GateError(
      say`The input "sitemaps" is blank, so the deployment was not checked. The event ${quote(name)} may have come without a URL. Give "sitemaps" the deployment's URL, or a path if you mean to check files.`,
    );
  const target = otherCommit && targetAt(otherCommit.wrongCommits, settings, workspace);
  if (!otherCommit || target === undefined) return undefined;
  const what = target === "." ? "the workspace" : quotePath(target);
  const otherwise = settings.start ? say`leave "start" out and give` : "give";
  return new GateError(
    say`The event ${quote(name)} is about another commit than the one that is checked out, so ${what} says nothing about it. Add ${quote(`ref: \${{ ${otherCommit.ref} }}`)} to the checkout step, but never build or start a fork's code in this workflow. Or ${otherwise} "sitemaps" a URL or a downloaded build.`,
  );
}
