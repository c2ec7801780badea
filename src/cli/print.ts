// Node's streams take longer to load than a small sitemap takes to check, so only a terminal gets one.
import { fstatSync, writeSync } from "node:fs";
import type { WriteStream } from "node:tty";
import { statOf } from "../io/paths.js";
import { codeOf } from "../shared/errors.js";

type Output = "stdout" | "stderr";

const DESCRIPTORS = { stdout: 1, stderr: 2 };

/** The stream of an output, if it is a terminal. */
export function terminalOf(output: Output): WriteStream | undefined {
  const stats = fstatSync(DESCRIPTORS[output]);
  const mayBeTerminal = stats.isCharacterDevice() && stats.rdev !== statOf("/dev/null")?.rdev;
  return mayBeTerminal && process[output].isTTY ? process[output] : undefined;
}

export function print(output: Output, text: string): void {
  const terminal = terminalOf(output);
  if (terminal) return void terminal.write(text);
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(DESCRIPTORS[output], bytes, written);
    } catch (error) {
      // A reader such as `head` may close the pipe early. The exit code still gives the verdict.
      if (codeOf(error) !== "EAGAIN") return;
      // The pipe is full, and its reader gets a moment.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
