// Where things are: a file or a URL, and a stretch of its text.

export interface Place {
  /** A URL, or a path relative to the workspace. */
  source: string;
  /** The path, with any query, of a URL; the path below the folder searched, of a file. */
  path: string;
  /** Only a URL has one. */
  origin?: string | undefined;
  /** Where a build has an unchanged copy of the file, which is the one served. */
  copiedTo?: Place;
}

/** A file that a fault can be in. Without content, the fault has no line. */
export interface Document {
  source: string;
  content?: { text: string } | undefined;
}

/** Offsets into a document's text. Without `end`, it is a point. */
export interface Range {
  offset: number;
  end?: number | undefined;
}
