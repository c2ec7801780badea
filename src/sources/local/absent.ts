// A listed file that is absent is a fault, unless it was never meant to be here.
import { areTwins } from "../../shared/hosts.js";
import { articleOriginOf, type SiteFile, type Skipped } from "../../model/site.js";

const BUILT = /(?:^|\/)(?:dist|build|out|_site|\.output)\//;

/** Takes such files out of the verdict, and says which of them went unchecked. */
export function excuseAbsent(files: SiteFile[], site: string[]): Skipped[] {
  const absent = files.filter(({ failure, isListedAsNews }) => failure?.kind === "absent" && isListedAsNews);
  if (!absent.length) return [];
  const present = files.filter(({ kind }) => kind === "news");
  const presentUrls = new Set(present.map(({ listedAs }) => listedAs?.url));
  const ownOrigins = [
    ...new Set([...site, articleOriginOf(present), ...present.map(({ listedAs }) => listedAs?.origin)]),
  ].flatMap((origin) => origin ?? []);

  return absent.flatMap((file) => {
    const { url = "", origin } = file.listedAs ?? {};
    // A folder such as static/ holds an index that is copied into the output, where its children are.
    const isInSource = presentUrls.has(url) && !BUILT.test(file.place.source);
    const isElsewhere =
      origin !== undefined && ownOrigins.length > 0 && !ownOrigins.some((own) => areTwins(own, origin));
    if (isInSource || isElsewhere) file.isListedAsNews = false;
    return isElsewhere ? { source: url, reason: "on another host, and a local check makes no request" } : [];
  });
}
