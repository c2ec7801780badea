// What to do when a generator's output was not there to check: the generator, its URL, and the line to add.
import type { Generator } from "../model/generator.js";
import { list, type Message, quote, quotePath, say } from "../shared/message.js";

export const addStart = (command: string): Message =>
  say`add ${quote(`start: ${command}`, 240)} under the Action's "with:" (or pass "--start" to the command)`;

export const ANY_START = say`${addStart("COMMAND")}, with the command that serves the site in production.`;

function remedyFor({ kind, start, build, needsServer }: Generator): Message {
  const serving = start ? say`${addStart(start)}.` : ANY_START;
  if (needsServer) {
    const preview = say`Or name the URL of a deployed preview in "sitemaps", as when the job lacks a database or a CMS.`;
    return say`${build ? say`Run ${quote(build, 240)} before the check. ` : ""}To have the gate run the server, ${serving} ${preview}`;
  }
  if (kind === "module")
    return say`If a build writes the file, run that before the check. If a server does, ${serving}`;
  const ifServed = kind === "route" && start ? say` If it does not, also ${serving}` : "";
  return build
    ? say`Run ${quote(build, 240)} before the check, so that the build writes the file.${ifServed}`
    : say`Run the build that writes the file before the check.${ifServed}`;
}

export function adviceOn(generator: Generator, listedUrl?: string): Message {
  const { source, stack, urlPath, isUrlCertain, needsServer } = generator;
  const where = listedUrl ?? (isUrlCertain || urlPath?.endsWith(".xml") ? urlPath : undefined);
  const what = where ? quotePath(where) : "the news sitemap";
  const doing = needsServer ? say`serves ${what} on request` : say`writes ${what}`;
  const framework = stack ? ` (${stack})` : "";
  return say`${quotePath(source)}${framework} ${doing}. ${remedyFor(generator)}`;
}

/** `start` checks one server and no file, so alone it would drop the other apps of a monorepo from the check. */
export function adviceOnOtherApps(outputs: readonly string[], generators: readonly Generator[]): Message {
  const [only, second] = outputs;
  const lines = second
    ? say`"sitemaps" with one line for each of ${list(outputs.map(quotePath), " and ")}`
    : quotePath(`sitemaps: ${only ?? ""}`);
  const keep = only ? say` With "start", also add ${lines}, to keep what was found in the check.` : "";
  const homes = [...new Set(generators.map(({ home }) => home || "./"))].map(quotePath);
  const more = homes.length
    ? say` One "start" checks one app. Give each other app a step of its own: ${list(homes)}.`
    : "";
  return say`${keep}${more}`;
}
