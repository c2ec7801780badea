// Reads the bytes of a file or a response up to a limit, and unzips them if they are gzip.
import { codeOf } from "../shared/errors.js";

export interface Body {
  bytes: Buffer;
  /** Why reading stopped early. Absent if `bytes` is the whole content. */
  cut?: "too-large" | "bad-gzip" | "unwanted";
}

export interface ReadLimit {
  maxBytes: number;
  /** Called with the bytes so far, each time that their number has doubled. False stops the reading. */
  wantsMore?: (head: Buffer) => boolean;
  /** Called for a response without Content-Length or chunks, where only the content shows that it is incomplete. */
  isWhole?: (bytes: Buffer) => boolean;
  /** Called with the size of each unzipped chunk that is kept. It may throw a GateError to stop the run. */
  onBytes?: (count: number) => void;
}

export const isGzip = (bytes: Buffer): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** `wantsMore` is first called after this many bytes. */
const FIRST_CHECK_BYTES = 4096;

type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

/** Recognises gzip by its first two bytes, because file names and headers are often wrong about it. */
async function* unzipped(chunks: Chunks): AsyncGenerator<Buffer> {
  const source = (async function* () {
    yield* chunks;
  })();
  try {
    let head: Buffer = Buffer.alloc(0);
    for (let next; head.length < 2 && !(next = await source.next()).done;)
      head = head.length ? Buffer.concat([head, next.value]) : next.value;
    const whole = (async function* () {
      yield head;
      yield* source;
    })();
    if (!isGzip(head)) return yield* whole;
    const { pipeline } = process.getBuiltinModule("node:stream");
    const { createGunzip } = process.getBuiltinModule("node:zlib");
    // The callback can ignore errors, because reading the last stream throws them too.
    yield* pipeline(whole, createGunzip({ chunkSize: 1 << 16 }), () => undefined) as AsyncIterable<Buffer>;
  } finally {
    // Not awaited, because it ends only after the current read, and the server may never finish that one.
    source.return().catch(() => undefined);
  }
}

/** Damaged gzip is reported in `cut`. An error from `chunks` or `onBytes` is thrown. */
export async function collect(chunks: Chunks, { maxBytes, wantsMore, onBytes }: ReadLimit): Promise<Body> {
  const parts: Buffer[] = [];
  let size = 0;
  let nextCheck = FIRST_CHECK_BYTES;
  const bytes = (): Buffer =>
    parts.length === 1 && parts[0] && size <= maxBytes ? parts[0] : Buffer.concat(parts, Math.min(size, maxBytes));
  try {
    for await (const chunk of unzipped(chunks)) {
      if (size >= nextCheck && wantsMore) {
        if (!wantsMore(bytes())) return { bytes: bytes(), cut: "unwanted" };
        nextCheck = size * 2;
      }
      onBytes?.(Math.min(chunk.length, maxBytes - size));
      parts.push(chunk);
      size += chunk.length;
      if (size > maxBytes) return { bytes: bytes(), cut: "too-large" };
    }
  } catch (error) {
    if (!codeOf(error).startsWith("Z_")) throw error;
    return { bytes: bytes(), cut: "bad-gzip" };
  }
  return { bytes: bytes() };
}
