// Collects the bytes of a file or a response: unzipped, and never more than a limit.
import { codeOf } from "../shared/errors.js";

export interface Body {
  bytes: Buffer;
  /** Why `bytes` is not all there is. */
  cut?: "too-large" | "bad-gzip" | "unwanted";
}

export interface ReadLimit {
  maxBytes: number;
  /** Asked now and then, with all that has come so far. */
  wantsMore?: (head: Buffer) => boolean;
  /** Asked when a response has neither a length nor chunks, so that only its content can show a cut. */
  isWhole?: (bytes: Buffer) => boolean;
  /** Told of each decoded chunk that is kept. It may throw a GateError. */
  onBytes?: (count: number) => void;
}

export const isGzip = (bytes: Buffer): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

const FIRST_LOOK = 4096;

type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

/** Gzip is told by its first two bytes, whatever the name or the headers say. */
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
    const [{ pipeline }, { createGunzip }] = await Promise.all([import("node:stream"), import("node:zlib")]);
    // The pipeline hands a failure to its last stream, where the reader meets it.
    yield* pipeline(whole, createGunzip({ chunkSize: 1 << 16 }), () => undefined) as AsyncIterable<Buffer>;
  } finally {
    // Not awaited: it waits its turn behind a read that may be stalled.
    source.return().catch(() => undefined);
  }
}

/** Throws what `chunks` or `onBytes` throws. */
export async function collect(chunks: Chunks, { maxBytes, wantsMore, onBytes }: ReadLimit): Promise<Body> {
  const parts: Buffer[] = [];
  let size = 0;
  let nextLook = FIRST_LOOK;
  const bytes = (): Buffer =>
    parts.length === 1 && parts[0] && size <= maxBytes ? parts[0] : Buffer.concat(parts, Math.min(size, maxBytes));
  try {
    for await (const chunk of unzipped(chunks)) {
      if (size >= nextLook && wantsMore) {
        if (!wantsMore(bytes())) return { bytes: bytes(), cut: "unwanted" };
        nextLook = size * 2;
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
