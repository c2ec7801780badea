// Every parser is made here and has the same handlers, since V8 compiles saxes for one shape of object.
import { SaxesParser, type SaxesTagPlain } from "saxes";

interface Handlers {
  opentag: (tag: SaxesTagPlain) => void;
  closetag: () => void;
  /** Given CDATA too. */
  text: (text: string) => void;
  comment?: () => void;
  attribute?: () => void;
  processinginstruction?: (instruction: { target: string }) => void;
}

const ignore = (): void => undefined;

/** With an eighth handler V8 keeps the parser's fields in a dictionary, which makes it three times slower. */
export function parserWith(handlers: Handlers): SaxesParser {
  const parser = new SaxesParser({ xmlns: false, position: false, forceXMLVersion: true, defaultXMLVersion: "1.0" });
  parser.on("opentag", handlers.opentag);
  parser.on("closetag", handlers.closetag);
  parser.on("text", handlers.text);
  parser.on("cdata", handlers.text);
  parser.on("comment", handlers.comment ?? ignore);
  parser.on("attribute", handlers.attribute ?? ignore);
  parser.on("processinginstruction", handlers.processinginstruction ?? ignore);
  return parser;
}
