// One server is started. In a monorepo, only its answers tell which package it stands for.
import type { StartedServer } from "../../model/deployment.js";
import { checkedFilesOf, type Site, type SiteFile } from "../../model/site.js";
import { isServedBy } from "../../repository/routes.js";
import { urlPathOf } from "../../shared/paths.js";

/** The sitemaps that were checked on the started server, site by site. */
export interface Started {
  readonly server: StartedServer;
  readonly sites: readonly Site[];
}

/** Whether it is the server of the package in `home`: no other has a route, or one of its routes answered. */
export function isServerOfPackage({ server, sites }: Started, home: string): boolean {
  const own = server.routes.filter((route) => route.home === home);
  if (own.length === server.routes.length) return own.length > 0 || !home;
  return sites.some((site) =>
    checkedFilesOf([site]).some((file) => own.some((route) => isServedBy(route, file, site, server.bases))),
  );
}

/** Whether it gave the articles of this file. For a listed file that is absent, its path is all there is to go by. */
export function gaveSameSitemap({ sites }: Started, { content, listedAs = "" }: SiteFile): boolean {
  return checkedFilesOf(sites).some((served) =>
    content ? served.content?.articleUrls.join() === content.articleUrls.join() : served.path === urlPathOf(listedAs),
  );
}
