import { decodeBuffer } from "encoding-sniffer";

/** The text of a page or a feed, in the encoding that its Content-Type or its own start declares. */
export const textOf = (bytes: Buffer, contentType = ""): string =>
  decodeBuffer(bytes, {
    transportLayerEncodingLabel: /charset=["']?([\w-]+)/i.exec(contentType)?.[1] ?? "",
    defaultEncoding: "utf-8",
  });
