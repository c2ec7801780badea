// What all steps share while the pages of one survey are read.
import type { Settings } from "../../config/options.js";
import type { OpenSite } from "../../io/load.js";
import type { PageState, ShownArticle } from "../../model/page.js";
import type { SiteFile } from "../../model/site.js";
import type { Entry } from "../../model/sitemap.js";
import { urlMeantBy } from "../../shared/misjoins.js";
import { pageKeyOf, urlPathOf } from "../../shared/paths.js";
import type { WantedPage } from "./read.js";

export interface PageRequest {
  readonly sites: readonly OpenSite[];
  readonly baseline: readonly SiteFile[];
  readonly settings: Settings;
  /** The articles to read before the others. */
  readonly isFirst?: ((article: Entry) => boolean) | undefined;
  /** Whether an entry's URL has an error of its own, which its page would only repeat. */
  readonly hasFaultyUrl: (article: Entry) => boolean;
  /** Whether the user leaves this article out on purpose. Absent if no missing article is to be looked for. */
  readonly isLeftOut?: ((url: string) => boolean) | undefined;
}

export interface PageContext extends PageRequest {
  /** Each of these reads a page, or a site's lists, only once. */
  readonly read: (page: WantedPage) => Promise<PageState>;
  readonly homeOf: (site: OpenSite) => Promise<PageState>;
  readonly shownOn: (site: OpenSite) => Promise<ShownArticle[]>;
}

/** The same for all usual ways to write an article's URL, on a preview and in production. */
export const keyOfUrl = (url: string): string => pageKeyOf(urlPathOf(urlMeantBy(url)) ?? url);
