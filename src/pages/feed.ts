// The entries of an RSS or Atom feed.
import { Parser } from "htmlparser2";
import { isUrl } from "../shared/hosts.js";
import { LIMITS } from "../shared/limits.js";

interface FeedEntry {
  url?: string | undefined;
  date?: string | undefined;
}

/** The date of first publication goes before that of the last change. */
const DATE_TAGS = ["pubDate", "published", "dc:date"];

/** A broken or cut-off feed gives the entries that it has. */
export function entriesInFeed(bytes: Buffer): FeedEntry[] {
  const entries: FeedEntry[] = [];
  let entry: FeedEntry | undefined;
  let guid = "";
  let text = "";
  let depth = 0;
  const parser = new Parser(
    {
      onopentag(name, { href, rel = "alternate" }) {
        text = "";
        if (++depth > LIMITS.pageDepth || entries.length >= LIMITS.pages) parser.pause();
        else if (name === "item" || name === "entry") entries.push((entry = {}));
        else if (entry && name === "link" && rel === "alternate") entry.url ??= href;
      },
      ontext(part) {
        if (text.length < LIMITS.urlLength) text += part;
      },
      onclosetag(name) {
        depth--;
        if (!entry) return;
        if (name === "link") entry.url ??= text.trim() || undefined;
        else if (name === "guid") guid = text.trim();
        else if (DATE_TAGS.includes(name)) entry.date = text.trim();
        else if (name === "updated") entry.date ??= text.trim();
        else if (name === "item" || name === "entry") {
          // In RSS, an item with no link may have its URL as its id.
          if (isUrl(guid)) entry.url ??= guid;
          [entry, guid] = [undefined, ""];
        }
      },
    },
    { xmlMode: true },
  );
  parser.end(new TextDecoder().decode(bytes));
  return entries;
}
