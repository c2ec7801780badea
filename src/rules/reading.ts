// Rules for the faults that the reader finds on the way from bytes to elements. The messages are in src/sitemap/.
import { quotePath, say } from "../shared/message.js";
import type { Rule } from "./support/rule.js";

const UNREAD = { severity: "error", explainsUnread: true } as const;

export const READING_RULES: Rule[] = [
  { ...UNREAD, id: "gzip-invalid", title: "The compressed file is damaged" },
  { ...UNREAD, id: "file-too-large", title: "The file is too large" },
  { ...UNREAD, id: "encoding-not-utf8", writtenIn: "generator", title: "The file is not in UTF-8" },
  { ...UNREAD, id: "xml-malformed", writtenIn: "generator", title: "The file cannot be read as XML" },
  {
    id: "xml-leading-whitespace",
    severity: "error",
    writtenIn: "generator",
    title: "The file starts with blank space",
  },
  { ...UNREAD, id: "xml-doctype", writtenIn: "generator", title: "The file has a DOCTYPE" },
  {
    ...UNREAD,
    id: "not-a-sitemap",
    title: "The file is not a sitemap",
    messagePrefix: ({ source, servedFrom }) =>
      servedFrom && servedFrom.href !== source
        ? say`The URL redirects to ${quotePath(servedFrom.origin + servedFrom.pathname)}. `
        : "",
  },
];
