// Finds test articles that have reached the original, by a way back that the copy could not close.
import { closeSync, lstatSync, openSync, readSync } from "node:fs";
import { mentionsTestArticle } from "../model/rehearsal.js";
import type { TestArticle } from "../model/report.js";
import { entriesOf, skipUnreadable } from "../io/entries.js";

/** Every slug and every headline has these letters, and to search for them is fast. */
const COMMON_LETTERS = "ehearsal";
/** Enough bytes before and after those letters to tell a test article. */
const REACH = { before: 6, after: 40 };
const PIECE_BYTES = 2 ** 20;
/** Some file systems round a file's time down to two seconds. */
const TIME_STEP_MS = 2000;

/** A file may be a database of any size. The pieces overlap, so that no mention is cut in two. */
function* piecesOf(file: Buffer): Generator<Buffer> {
  const piece = Buffer.allocUnsafe(PIECE_BYTES + REACH.before + COMMON_LETTERS.length + REACH.after);
  const handle = openSync(file, "r");
  try {
    for (let at = 0, size; (size = readSync(handle, piece, 0, piece.length, at)); at += PIECE_BYTES)
      yield piece.subarray(0, size);
  } finally {
    closeSync(handle);
  }
}

function* placesOf(text: string, bytes: Buffer): Generator<number> {
  for (let at = bytes.indexOf(text); at >= 0; at = bytes.indexOf(text, at + 1)) yield at;
}

export class LeakFinder {
  private readonly since = Date.now() - TIME_STEP_MS;
  /** How often each file mentioned a test article before the command ran. Most files are not in it. */
  private readonly before = new Map<string, number>();
  /** The original, and what it links to. */
  readonly places = new Set<string>();

  constructor(private readonly articles: readonly TestArticle[]) {}

  /** The dates count too. They tell this run's articles from those that an earlier run left in the same file. */
  private countMentions(name: Buffer, content: Iterable<Buffer>): number {
    let count = 0;
    for (const pieces of [[name], content])
      for (const bytes of pieces) {
        for (const at of placesOf(COMMON_LETTERS, bytes)) {
          const around = bytes.toString("latin1", at - REACH.before, at + COMMON_LETTERS.length + REACH.after);
          if (mentionsTestArticle(around)) count++;
        }
        if (count) for (const { published } of this.articles) count += [...placesOf(published, bytes)].length;
      }
    return count;
  }

  /** To call for each file of the original, with its content if that has been read. */
  remember(file: Buffer, content: Buffer | undefined): void {
    const count = this.countMentions(this.nameOf(file), content ? [content] : piecesOf(file));
    if (count) this.before.set(file.toString("latin1"), count);
  }

  /** The path below its place, whose own name says nothing. */
  private nameOf(file: Buffer): Buffer {
    const place = [...this.places].find((each) => file.toString().startsWith(each));
    return file.subarray(Buffer.byteLength(place ?? ""));
  }

  /** The files that mention test articles more often than before. Only changed files are read. */
  find(temporary: string): string[] {
    const found = new Set<string>();
    const visit = (path: Buffer): void => {
      try {
        const stats = lstatSync(path);
        if (stats.isDirectory() && path.toString() !== temporary) {
          for (const inner of entriesOf(path)) if (inner.entry.name.toString() !== ".git") visit(inner.path);
        } else if (stats.isFile() && stats.ctimeMs >= this.since) {
          const count = this.countMentions(this.nameOf(path), piecesOf(path));
          if (count > (this.before.get(path.toString("latin1")) ?? 0)) found.add(path.toString());
        }
      } catch (error) {
        skipUnreadable(error);
      }
    };
    for (const place of this.places) visit(Buffer.from(place));
    return [...found].sort();
  }
}
