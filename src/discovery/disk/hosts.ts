// Decides which links of a built site are its own. Editions on several hosts often share one robots.txt.
import type { Settings } from "../../config/options.js";
import type { Doubt } from "../../model/doubt.js";
import type { Link, Site, SiteFile } from "../../model/site.js";
import { groupBy } from "../../shared/collections.js";
import { isAllowedHost, isDevelopmentOrigin, originOf, siteKeyOf } from "../../shared/hosts.js";
import { urlPathOf } from "../../shared/paths.js";
import { linksToNews, selectFiles, sharedFileDoubts } from "../select.js";
import { mayAddFilesTo } from "./builds.js";
import type { Folder } from "./outputs.js";

/** Whether another folder has the sitemap at this URL: the build of this source folder, or another host's edition. */
type IsServedFromElsewhere = (url: string, folder: Folder) => boolean;

const newsOf = ({ files }: Folder): SiteFile[] => files.filter(({ kind }) => kind === "news");

const linksOf = ({ files, robots }: Folder): Link[] => [
  ...files.flatMap(({ links }) => links),
  ...(robots?.links ?? []),
];

/** The host of a URL, without `www`. A development host has a rule of its own, and counts as none. */
function hostOf(url = ""): string | undefined {
  const origin = originOf(url);
  return origin && !isDevelopmentOrigin(origin) ? siteKeyOf(origin) : undefined;
}

const articleHostsOf = (folder: Folder): string[] =>
  newsOf(folder).flatMap(({ content }) => content?.articleUrls.flatMap((url) => hostOf(url) ?? []) ?? []);

export function indexServedSitemaps(folders: readonly Folder[]): IsServedFromElsewhere {
  const hosts = new Map(folders.map((folder) => [folder, new Set(articleHostsOf(folder))]));
  const served = folders.flatMap((folder) =>
    newsOf(folder).flatMap((file) => {
      const own = [...(hosts.get(folder) ?? [])];
      // An empty sitemap does not say which host it is for, so it matches any host. So does a link with no host.
      const keys = [...(own.length ? own : ["any"]), "none"];
      return keys.map((host) => ({ folder, key: `${host} ${folder.deployment.publicPathOf(file)}` }));
    }),
  );
  const byUrl = groupBy(served, ({ key }) => key);
  return (url, folder) => {
    const [host, path = ""] = [hostOf(url), urlPathOf(url)];
    const mayBeOwn = !host || !hosts.get(folder)?.size || hosts.get(folder)?.has(host);
    const isItsBuild = (other: Folder): boolean =>
      mayAddFilesTo(other.deployment, folder.deployment, other.robots?.links.some((link) => link.url === url) === true);
    return (host ? [host, "any"] : ["none"]).some((key) =>
      byUrl.get(`${key} ${path}`)?.some((other) => other.folder !== folder && (!mayBeOwn || isItsBuild(other.folder))),
    );
  };
}

export function siteOf(
  folder: Folder,
  isServedFromElsewhere: IsServedFromElsewhere,
  settings: Settings,
): { site: Site; doubts: Doubt[] } {
  const { files, robots, deployment } = folder;
  const ownHosts = new Set([...settings.site.flatMap((origin) => hostOf(origin) ?? []), ...articleHostsOf(folder)]);
  const isOnOwnHost = (url?: string): boolean => hostOf(url) === undefined || ownHosts.has(hostOf(url) ?? "");
  // Only `site` or an article says which host a sitemap is for.
  const mayBeOwn = ({ url, target }: Link): boolean =>
    isOnOwnHost(url) || !ownHosts.size || (!settings.site.length && !target.content?.articleUrls.length);
  const isAllowed = (url = ""): boolean => isAllowedHost(originOf(url) ?? "", settings["allow-hosts"]);
  const toOwnNews = linksOf(folder).filter((link) => link.target.kind === "news" && mayBeOwn(link));
  const hostsWithOwnNews = [...new Set(toOwnNews.map(({ url }) => hostOf(url)))];
  const isOtherEdition = (url?: string): boolean =>
    !isOnOwnHost(url) &&
    (isAllowed(url) || hostsWithOwnNews.some((host) => (host ? host !== hostOf(url) : ownHosts.size)));
  const absent = files.filter(({ failure, isListedAsNews }) => failure?.kind === "absent" && isListedAsNews);
  const remote = absent.filter(({ listedAs }) => isOtherEdition(listedAs));
  const elsewhere = new Set([
    ...remote,
    ...absent.filter(({ listedAs = "" }) => isServedFromElsewhere(listedAs, folder)),
  ]);

  // A sitemap on an allowed host may hold this site's articles.
  const isWhole = folder.isWhole && !remote.some(({ listedAs }) => isAllowed(listedAs));
  const governed = files.filter(({ kind }) => kind === "news" || kind === "index");
  const here = files.filter((file) => !elsewhere.has(file));
  const site = { ...selectFiles(here, deployment), isWhole, robots: robots ? [{ ...robots, governed }] : [] };

  const links = linksToNews(site).filter(
    ({ url, target, list }) => !target.failure && list !== target.source && !isServedFromElsewhere(url, folder),
  );
  const ownLinks = links.filter(mayBeOwn);
  const ownFiles = new Set(ownLinks.map(({ target }) => target));
  const otherEditions = links.filter((link) => !mayBeOwn(link) && ownFiles.has(link.target));
  const notChecked = [...remote.map(({ listedAs = "" }) => listedAs), ...otherEditions.map(({ url }) => url)].map(
    (source) => ({ source, reason: "on another host, and a local check makes no request" }),
  );
  const onOwnHosts = links.filter(({ url }) => isOnOwnHost(url));
  const doubts: Doubt[] = [
    ...sharedFileDoubts(onOwnHosts, deployment.publicOrigin),
    ...links
      .filter(({ url, target }) => !ownFiles.has(target) && !isAllowed(url))
      .map(({ url, target }) => ({ kind: "other-host" as const, url, source: target.source })),
    ...files.flatMap(({ kind, foundBy, source, listedAs: url = "" }) =>
      kind === "template" && foundBy === "list" && !isServedFromElsewhere(url, folder)
        ? { kind: "unrendered" as const, url, source }
        : [],
    ),
  ];
  return { site: { ...site, skipped: [...site.skipped, ...notChecked] }, doubts };
}
