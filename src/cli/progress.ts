import type { WriteStream } from "node:tty";
import { printable } from "../report/escape.js";
import { shorten } from "../shared/text.js";

const CLEAR_LINE = "\r\u001B[K";

interface Progress {
  onRequest: (url: string) => void;
  clear: () => void;
}

/** Shows the current request on one line, which the next request overwrites. `stream` is a terminal, if there is one. */
export function progressOn(stream: WriteStream | undefined): Progress {
  let requests = 0;
  return {
    onRequest(url) {
      stream?.write(CLEAR_LINE + shorten(`Request ${++requests}: ${printable(url)}`, (stream.columns || 80) - 2));
    },
    clear() {
      if (requests) stream?.write(CLEAR_LINE);
    },
  };
}
