// Reads files. It makes no request.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { resolve } from "node:path";
import type { Failure } from "../../model/deployment.js";
import { codeOf, GateError, messageOf } from "../../shared/errors.js";
import { quote } from "../../shared/text.js";
import { collect } from "../body.js";
import type { Load } from "../store.js";

/** A regular file comes in one piece, so that it need not be copied. */
function* chunksOf(path: string, mostBytes: number): Generator<Buffer> {
  const descriptor = openSync(path, "r");
  try {
    for (let size = Math.min(fstatSync(descriptor).size, mostBytes) + 1; ; size = 1 << 12) {
      const chunk = Buffer.allocUnsafe(size);
      const length = readSync(descriptor, chunk);
      if (!length) return;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

export const unreadable = (error: unknown): Failure => ({
  kind: "broken",
  reason: `cannot be read: ${quote(codeOf(error) || messageOf(error))}. Repair it, or add it to "exclude".`,
});

export const diskAt =
  (workspace: string): Load =>
  async ({ source }, appetite) => {
    try {
      return { body: await collect(chunksOf(resolve(workspace, source), appetite.mostBytes), appetite) };
    } catch (error) {
      if (error instanceof GateError) throw error;
      return { failure: unreadable(error) };
    }
  };
