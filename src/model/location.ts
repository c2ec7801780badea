// Where things are: a file or a URL, and a stretch of its text.

export interface Place {
  /** A URL, or a path relative to the workspace. */
  readonly source: string;
  /** The path, with any query, of a URL; the path below the folder searched, of a file. */
  readonly path: string;
  /** Only a URL has one. */
  readonly origin?: string | undefined;
  /** Where a build has an unchanged copy of the file, which is the one served. */
  readonly copiedTo?: Place;
}

/** A file that a fault can be in. Without content, the fault has no line. */
export interface Document {
  readonly source: string;
  readonly content?: { text: string } | undefined;
}

/** Offsets into a document's text. Without `end`, it is a point. */
export interface Range {
  readonly offset: number;
  readonly end?: number | undefined;
}
