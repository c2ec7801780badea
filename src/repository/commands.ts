// The commands that build and serve a generator, for the advice to quote. `manifests` is the text of its package's.
import type { Stack } from "./stacks.js";

const SCRIPTS = /"scripts"\s*:\s*\{(?:[^"}]|"(?:[^"\\]|\\.)*")*/;
const SCRIPT = /"([\w:-]+)"\s*:\s*"((?:[^"\\]|\\.)*)"/g;
/** Many templates make `start` a second name for `dev`. Such a server is not what is deployed. */
const DEVELOPMENT_SERVER =
  /(?<![\w./-])(?:dev|develop|preview|nodemon|watch)(?![\w./-])|--watch|^(?:vite|next|nuxt)(?: -|$)/;

function scriptsIn(manifests: string): Map<string, string> {
  const matches = SCRIPTS.exec(manifests)?.[0].matchAll(SCRIPT) ?? [];
  return new Map(Array.from(matches, ([, name = "", command = ""]) => [name, command]));
}

/** A script that writes a file is run by the package's script that names it. */
export function buildCommand(stack: Stack, path: string, manifests: string): string | undefined {
  const scripts = scriptsIn(manifests);
  const [name] =
    [...scripts].find(([name, command]) =>
      stack.kind === "script" ? command.includes(path) : stack.usesNpm && name === "build",
    ) ?? [];
  return name ? `npm run ${name}` : stack.build;
}

export function startCommand(
  { usesNpm, start, adapter }: Pick<Stack, "usesNpm" | "start" | "adapter">,
  manifests: string,
): string | undefined {
  const own = usesNpm && scriptsIn(manifests).get("start");
  if (own && !DEVELOPMENT_SERVER.test(own)) return "npm start";
  return adapter?.test(manifests) === false ? undefined : start;
}

const quotedForShell = (path: string): string =>
  /^[\w@./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;

/** The command as it is run from the workspace, for the package in `home`. */
export const commandIn = (home: string, command: string): string =>
  home ? `cd ${quotedForShell(home.slice(0, -1))} && ${command}` : command;
