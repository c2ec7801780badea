// A case is a sitemap, { xml | files, options }, or { google } for Search Console's answers.
// Give it a `name` where what it holds does not show its point.
// An invalid case may add what its first finding must hold:
// `says`, `fix`, `line`, `column`, `article`; and `count`, and the other rules that fire (`also`).
import { gate, gateFile } from "../support/gate.js";
import { askStandIn } from "../support/search-console.js";
import { serve } from "../support/server.js";
import { SITE } from "../support/sitemaps.js";

export const normalise = (given) => (typeof given === "string" || Buffer.isBuffer(given) ? { xml: given } : given);

/** Serves the files on loopback, with that origin in place of the site's. */
async function runServed(files, options) {
  const local = (text, origin) => text.replaceAll(SITE, origin);
  const { origin } = await serve((origin) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`/${path}`, local(text, origin)])),
  );
  return gate({}, JSON.parse(local(JSON.stringify(options), origin)));
}

export async function runCase({ xml, files, options, changed = [], google }) {
  if (google) return askStandIn(google);
  if (String(options?.sitemaps).startsWith(SITE)) return runServed(files, options);
  return files
    ? gate(files, options, { changedFiles: async () => changed })
    : gateFile(typeof xml === "function" ? xml() : xml, options);
}

/** Invalid cases from `[value, fix]` pairs. */
export const fixes = (make, pairs) => pairs.map(([value, fix]) => ({ xml: make(value), fix }));
