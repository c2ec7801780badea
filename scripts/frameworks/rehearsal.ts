// Rehearses a site on a day with no articles: as it is, with no escaping, and with no date filter.
import assert from "node:assert/strict";
import type { JsonReport } from "../../src/model/report.js";
import type { Checkout } from "./checkout.js";
import type { Site } from "./site.js";

/** The example's own articles are too old by then, so only the test articles can show a fault. */
const QUIET_DAY = "2026-04-20T12:00:00Z";

/** `options` must have `rehearse`. Throws at the first surprise, and otherwise says what it saw. */
export function proveRehearsal(site: Site, checkout: Checkout, options: Record<string, string>): string {
  const rehearse = (expected: number): JsonReport => {
    const before = checkout.describeFiles();
    const report = checkout.expectReport(expected, options);
    assert.deepEqual(checkout.describeFiles(), before, "The rehearsal changed the checkout.");
    return report;
  };
  checkout.env.SITE_NOW = QUIET_DAY;

  const sound = rehearse(0);
  assert.deepEqual([sound.findings, sound.counts.articles], [[], 0]);

  // A file that cannot be read hides every other fault, so each needs a build of its own.
  const line = checkout.edit(site.template, site.breakEscaping);
  const malformed = rehearse(1).findings.map(({ rule, writtenAt }) => [rule, writtenAt?.source, writtenAt?.line]);
  assert.deepEqual(malformed, [["xml-malformed", site.template, line]]);

  checkout.run("git checkout -- .");
  checkout.edit(site.queryFile ?? site.template, site.breakFilter);
  const differs = rehearse(1)
    .findings.filter(({ rule }) => rule === "rehearsal-differs")
    .map(({ article, writtenAt, selectedBy }) => [
      /gate-rehearsal-\d+/.exec(article ?? "")?.[0],
      writtenAt?.line,
      selectedBy?.generator.path,
    ]);
  assert.deepEqual(differs, [["gate-rehearsal-3", undefined, site.template]]);
  return `passes a rehearsal, and fails it with no escaping at ${site.template}:${line}, and with no date filter`;
}
