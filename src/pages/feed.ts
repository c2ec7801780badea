// The entries of an RSS, Atom or JSON feed.
import { parseFeed } from "feedsmith";
import { LIMITS } from "../shared/limits.js";
import { textOf } from "./text.js";

interface FeedEntry {
  url: string | undefined;
  /** When it was first published. The time of its last change says nothing about that. */
  date: string | undefined;
  headline: string | undefined;
}

function entriesOf({ format, feed }: ReturnType<typeof parseFeed<string>>): FeedEntry[] | undefined {
  switch (format) {
    case "rss":
      return feed.items?.map(({ link, guid, pubDate, dc, title }) => ({
        url: link ?? guid?.value,
        date: pubDate ?? dc?.dates?.[0],
        headline: title,
      }));
    case "rdf":
      return feed.items?.map(({ link, dc, title }) => ({ url: link, date: dc?.dates?.[0], headline: title }));
    case "atom":
      return feed.entries?.map(({ links, published, title }) => ({
        url: links?.find(({ rel = "alternate" }) => rel === "alternate")?.href,
        date: published,
        headline: title?.value,
      }));
    case "json":
      return feed.items?.map(({ url, date_published: date, title }) => ({ url, date, headline: title }));
  }
}

export function entriesInFeed(bytes: Buffer, contentType?: string): FeedEntry[] {
  try {
    return entriesOf(parseFeed(textOf(bytes, contentType), { maxItems: LIMITS.pages })) ?? [];
  } catch {
    return []; // A broken feed shows no article.
  }
}
