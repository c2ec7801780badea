// A sitemap that the caller holds in memory. It is a site of one file, with no links and no pages.
import type { Deployment } from "../model/deployment.js";
import type { Found } from "../model/survey.js";
import { GateError } from "../shared/errors.js";
import { collect } from "../io/body.js";
import { Crawl } from "./crawl.js";
import type { Run } from "../config/run.js";
import { selectFiles } from "./select.js";
import type { Load, OpenSite } from "../io/load.js";

const NAME = "news-sitemap.xml";

const NOWHERE: Deployment = {
  kind: "folder",
  root: "",
  base: "/",
  publicOrigin: undefined,
  isInMemory: true,
  isOutput: true,
  sitemapAt: () => undefined,
  pageAt: () => undefined,
  publicPathOf: () => `/${NAME}`,
};

export async function findInMemory(bytes: Buffer, run: Run): Promise<Found<OpenSite>> {
  const load: Load = async (_, readLimit) => ({ body: await collect([bytes], readLimit) });
  const crawl = new Crawl(NOWHERE, load, run);
  crawl.add({ source: NAME, path: NAME }, { foundBy: "name" });
  await crawl.run();
  const site = { ...selectFiles(crawl.files, NOWHERE), robots: [], isWhole: false, load };
  if (!site.sitemaps.length)
    throw new GateError("This is an index, which has no articles. Check the sitemaps that it lists.");
  return { sites: [site], doubts: [], findGenerators: () => Promise.resolve([]), wouldFind: () => false };
}
