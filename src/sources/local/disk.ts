// The workspace as a store. It makes no request, and follows no link out of the folders that the user named.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { codeOf, messageOf } from "../../shared/errors.js";
import { urlPathOf } from "../../shared/paths.js";
import type { Place } from "../../model/site.js";
import { quote } from "../../shared/text.js";
import { type Appetite, collect } from "../body.js";
import { bestMapping, type Mapping, onDisk, possibleRoots } from "./output-folder.js";
import type { Excluded, Found } from "./search.js";
import type { Answer, Store } from "../store.js";
import { fileInside, isInside, pathBelow, statOf } from "./workspace.js";

/** A regular file comes in one piece, so that it need not be copied. */
function* chunksOf(path: string, mostBytes: number): Generator<Buffer> {
  const descriptor = openSync(path, "r");
  try {
    for (let size = Math.min(fstatSync(descriptor).size, mostBytes) + 1; ; size = 1 << 16) {
      const chunk = Buffer.allocUnsafe(size);
      const length = readSync(descriptor, chunk);
      if (!length) return;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

export class Disk implements Store {
  /** Links that lead out of bounds. */
  private readonly barred = new Set<string>();
  private readonly mappings = new Map<string, Mapping>();

  /** `workspace` is a real path. */
  constructor(
    private readonly workspace: string,
    private readonly found: Found[],
    readonly isExcluded: Excluded,
  ) {}

  placeOf(file: string): Place {
    const folder = this.found.find(({ folder }) => isInside(folder, file))?.folder ?? this.workspace;
    return { source: pathBelow(this.workspace, file), path: pathBelow(folder, file) };
  }

  fileOf({ source }: Place): string {
    return resolve(this.workspace, source);
  }

  isSearched(path: string): boolean {
    return this.found.some(({ kind, folder }) => kind === "folder" && isInside(folder, path));
  }

  /** The path may be one below a folder searched, or below any folder above that. */
  covers(path: string): boolean {
    return this.found.some(({ folder, matches }) => {
      const files = [join(folder, path)];
      for (let at = folder; at !== this.workspace && isInside(this.workspace, at);)
        files.push(join((at = dirname(at)), path));
      return (
        !files.some(this.isExcluded) &&
        (!matches || files.some((file) => isInside(folder, file) && matches(pathBelow(folder, file))))
      );
    });
  }

  /** The folder that links from this file must stay in. */
  boundaryOf(file: string): string {
    return (
      [this.workspace, ...this.found.map(({ folder }) => folder)].find((folder) => isInside(folder, file)) ??
      dirname(file)
    );
  }

  async load(place: Place, appetite: Appetite): Promise<Answer> {
    const file = this.fileOf(place);
    if (this.barred.has(file) || !statOf(file)) {
      return {
        failure: {
          kind: "absent",
          reason: 'is not among the files. If a server generates it, check the running site, or add it to "exclude".',
        },
      };
    }
    try {
      return { body: await collect(chunksOf(file, appetite.mostBytes), appetite) };
    } catch (error) {
      return { failure: { kind: "broken", reason: `cannot be read: ${quote(codeOf(error) || messageOf(error))}.` } };
    }
  }

  resolve(list: Place, urls: string[]): (Place | undefined)[] {
    const { places, mapping } = this.locate(list, urls, (path) => [path]);
    // A link that finds a sitemap with no base path shows that its pages have none either.
    if (mapping) for (const place of places) this.mappings.set(place.source, mapping);
    return places.map((place) => (this.isExcluded(this.fileOf(place)) ? undefined : place));
  }

  resolvePages(sitemap: Place, urls: string[]): Place[] {
    const known = this.mappings.get(sitemap.source);
    const formsOf = (path: string): string[] => [path, `${path}.html`, join(path, "index.html")];
    return this.locate(sitemap, urls, formsOf, known?.base.length ? undefined : known).places;
  }

  /** `formsOf` gives the files that may serve a path. */
  private locate(
    list: Place,
    urls: string[],
    formsOf: (path: string) => string[],
    known?: Mapping,
  ): { places: Place[]; mapping: Mapping | undefined } {
    const file = this.fileOf(list);
    const boundary = this.boundaryOf(file);
    const find = (path: string): string | undefined =>
      formsOf(path)
        .map((form) => fileInside(boundary, form))
        .find(Boolean);
    const urlPaths = urls.map((url) => urlPathOf(url) ?? "/");
    const mapping =
      known ??
      bestMapping(urlPaths, possibleRoots(file, boundary), (path) => path !== file && find(path) !== undefined);
    const places = urlPaths.map((urlPath) => {
      const path = onDisk(urlPath, mapping ?? { root: dirname(file), base: [] });
      const real = find(path);
      if (!real) this.barred.add(path);
      return this.placeOf(real ?? path);
    });
    return { places, mapping };
  }
}
