// Reads files from the disk, through the same `Load` function as responses from the network.
import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import type { IncomingHttpHeaders } from "node:http";
import { dirname, resolve, sep } from "node:path";
import type { Failure } from "../model/deployment.js";
import { codeOf, GateError, messageOf } from "../shared/errors.js";
import { quote, say } from "../shared/message.js";
import { type ReadLimit, collect } from "./body.js";
import type { Load } from "./load.js";
import { fileInside } from "./paths.js";

/** The first chunk is as large as the file, which saves joining chunks. Only pipes and growing files give more. */
function* readChunks(path: string, maxBytes: number): Generator<Buffer> {
  const descriptor = openSync(path, "r");
  try {
    for (let size = Math.min(fstatSync(descriptor).size, maxBytes) + 1; ; size = 1 << 12) {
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
  reason: say`cannot be read: ${quote(codeOf(error) || messageOf(error))}. Repair it, or add it to "exclude".`,
});

/** Next.js keeps the status and the headers of what it prerendered in a file beside it, and its server sends them. */
function storedAnswerFor(path: string): { status?: number; headers?: IncomingHttpHeaders } {
  const file = path.replace(/(?:\.html|\.body)?$/, ".meta");
  const isStored = path.includes(`${sep}server${sep}app${sep}`) && fileInside(dirname(path), file);
  return isStored ? (JSON.parse(readFileSync(file, "utf8")) as object) : {};
}

async function read(path: string, readLimit: ReadLimit): ReturnType<Load> {
  try {
    const { status = 200, headers = {} } = storedAnswerFor(path);
    if (status < 300) return { body: await collect(readChunks(path, readLimit.maxBytes), readLimit), headers };
    const reason = `was prerendered by Next.js with the status ${status}.`;
    const kind = status < 400 ? "redirected" : status < 500 ? "absent" : "broken";
    const { location } = headers;
    return {
      failure: { kind, status, reason, isTemporary: status !== 301 && status !== 308, ...(location && { location }) },
    };
  } catch (error) {
    if (error instanceof GateError) throw error;
    return { failure: unreadable(error) };
  }
}

/** Reads one file at a time. Otherwise all files would be in memory before the first one is parsed. */
export function createDiskLoader(workspace: string): Load {
  let last: Promise<unknown> = Promise.resolve();
  return ({ source }, readLimit) => {
    const answer = last.then(() => read(resolve(workspace, source), readLimit));
    last = answer.catch(() => undefined);
    return answer;
  };
}
