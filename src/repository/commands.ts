// The command that runs a generator, for the advice to quote.
import { posix } from "node:path";
import { statOf } from "../io/paths.js";
import type { Stack } from "./stacks.js";

/** How a script is run, by its ending. */
const RUNNERS: Partial<Record<string, string>> = { py: "python", rb: "ruby", php: "php", ts: "npx tsx", js: "node" };

/** The script of `manifest` that names the file, or else the file's interpreter. */
export function scriptCommand(path: string, manifest: string): string | undefined {
  const name = manifest
    .split("\n")
    .find((line) => line.includes(path))
    ?.match(/"([\w:-]+)" *: *"[^"]*"\s*,?\s*$/)?.[1];
  const runner = RUNNERS[posix.extname(path).replace(/^\.[cm]?/, "")];
  return name ? `npm run ${name}` : runner && `${runner} ${path}`;
}

/** `uses` is the text of the manifests in `folder`. The build goes first while what `start` needs is not there. */
export function startCommand(stack: Stack, isPrerendered: boolean, uses: string, folder: string): string | undefined {
  const { start, startIfPrerendered, startWithoutScript = start, build = "", needs } = stack;
  if (isPrerendered && startIfPrerendered) return startIfPrerendered;
  const command = /"start" *:/.test(uses) ? start : startWithoutScript;
  return needs && !statOf(posix.join(folder, needs)) ? `${build} && ${command ?? ""}` : command;
}
