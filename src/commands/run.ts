// Runs one of the user's commands, and follows its log.
import { once } from "node:events";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import type { Run } from "../config/run.js";
import { launch } from "../io/processes.js";
import { messageOf } from "../shared/errors.js";
import { LIMITS } from "../shared/limits.js";

export interface CommandOptions extends Pick<Run, "workspace" | "env" | "cleanUps" | "onLog"> {
  command: string;
  /** Some development servers quit at the end of their input. Any other command would wait for it. */
  keepsInputOpen?: boolean;
}

interface Ending {
  isSuccess: boolean;
  /** Continues "The command …". */
  how: string;
}

/** The command must not see the Action's inputs and tokens, or write to the step's outputs. */
const HIDDEN_VARIABLES = /^(?:INPUT_|ACTIONS_|GITHUB_(?:OUTPUT|ENV|PATH|STATE|STEP_SUMMARY)$)/i;

/** Calls `onLine` for each line of output. Returns a function that gives the last lines. */
function followLog(streams: Readable[], onLine: (line: string) => void): () => string[] {
  const cut = (line: string): string => line.slice(0, LIMITS.logLineLength);
  const plain = (line: string): string => stripVTControlCharacters(cut(line)).trimEnd();
  const unfinished = streams.map(() => "");
  let last: string[] = [];
  for (const [index, stream] of streams.entries())
    stream.setEncoding("utf8").on("data", (chunk: string) => {
      const pieces = `${unfinished[index]}${chunk}`.split(/[\r\n]/);
      unfinished[index] = cut(pieces.pop() ?? "");
      const lines = pieces.map(plain).filter(Boolean);
      last = [...last, ...lines].slice(-LIMITS.logLines);
      lines.forEach(onLine);
    });
  return () => [...last, ...unfinished.map(plain).filter(Boolean)].slice(-LIMITS.logLines);
}

/** Resolves when the command has ended. What it left running is stopped only by `cleanUps`. */
export async function runCommand(
  { command, workspace, env, keepsInputOpen, cleanUps, onLog }: CommandOptions,
  onLine: (line: string) => void = () => undefined,
): Promise<Ending> {
  const visible = Object.entries({ ...process.env, ...env }).filter(([name]) => !HIDDEN_VARIABLES.test(name));
  const { child, stop } = launch(command, workspace, Object.fromEntries(visible));
  cleanUps.push(stop);
  if (!keepsInputOpen) child.stdin.destroy();
  onLog(followLog([child.stdout, child.stderr], onLine));
  try {
    const closed = new Promise((resolve) => child.once("close", resolve));
    const [code, signal] = (await once(child, "exit")) as [number | null, string | null];
    // Wait for the rest of the log, but not for long: a child process may keep the pipes open.
    await Promise.race([closed, sleep(200, undefined, { ref: false })]);
    return { isSuccess: code === 0, how: signal ? `was ended by ${signal}` : `exited with code ${code ?? ""}` };
  } catch (error) {
    return { isSuccess: false, how: `could not be run (${messageOf(error)})` };
  }
}
