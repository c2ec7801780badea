// What to do when a generator's output was not there to check: the generator, its URL, and the line to add.
import type { Generator } from "../model/generator.js";
import { type Message, quote, quotePath, say } from "../shared/message.js";

const addStart = (command: string): Message =>
  say`add ${quote(`start: ${command}`, 240)} under the Action's "with:" (or pass "--start" to the command)`;

export const ANY_START = say`${addStart("COMMAND")}, with the command that serves the site.`;

function remedyFor({ kind, start, build, needsServices }: Generator): Message {
  const serving = start ? say`${addStart(start)}.` : ANY_START;
  if (build)
    return say`Run ${quote(build, 240)} before the check, so that the build writes the file.${start ? say` Or ${serving}` : ""}`;
  if (kind === "template" || kind === "script") return "Run the build that writes the file before the check.";
  if (kind === "module")
    return say`If a build writes the file, run that before the check. If a server does, ${serving}`;
  const preview = needsServices
    ? ' If it needs a database or a CMS that the job lacks, name a deployed preview in "sitemaps" instead.'
    : "";
  return say`To have the gate run the server, ${serving}${preview}`;
}

export function adviceOn(generator: Generator, promised?: string): Message {
  const { source, kind, stack, urlPath, build } = generator;
  const where = promised ?? urlPath;
  const what = where ? quotePath(where) : "the news sitemap";
  const isServed = (kind === "route" || kind === "server") && !build;
  const doing = isServed ? say`serves ${what} on request` : say`writes ${what}`;
  const framework = stack ? ` (${stack})` : "";
  return say`${quotePath(source)}${framework} ${doing}. ${remedyFor(generator)}`;
}
