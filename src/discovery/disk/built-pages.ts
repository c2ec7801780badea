// Glances at every page of a build.
import { closeSync, openSync, readSync } from "node:fs";
import { resolve, sep } from "node:path";
import { isInside, withSlashes } from "../../io/paths.js";
import type { ShownArticle } from "../../model/page.js";
import { firstDateIn, titleIn } from "../../pages/glance.js";
import { LIMITS } from "../../shared/limits.js";
import { layersOf } from "./folders.js";
import { type Area, search } from "./search.js";

const buffer = Buffer.allocUnsafeSlow(LIMITS.pageBytes);

function glanceAt(file: string, url: string): ShownArticle | [] {
  try {
    const descriptor = openSync(file, "r");
    const bytes = buffer.subarray(0, readSync(descriptor, buffer));
    closeSync(descriptor);
    return { url, shownIn: "in the build", date: firstDateIn(bytes), headline: titleIn(bytes) };
  } catch {
    return []; // What cannot be read shows no article.
  }
}

/** `url` is where `root` is served. `found` are the pages that the search of `area` met. */
export function glanceAtPages(root: string, url: string, area: Area, found: readonly string[]): ShownArticle[] {
  return layersOf(resolve(area.workspace, root)).flatMap((folder) => {
    const wasSearched = area.kind !== "file" && isInside(area.folder, folder);
    const files = wasSearched
      ? found.filter((file) => file.startsWith(folder + sep))
      : search({ ...area, folder }).pages;
    return files.flatMap((file) => {
      const below = withSlashes(file.slice(folder.length + 1)).replace(/(?<![^/])index\.html$/, "");
      return glanceAt(file, url + encodeURI(below).replace(/[?#]/g, encodeURIComponent));
    });
  });
}
