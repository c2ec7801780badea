// Does what a new user does: runs the gate with no options and follows its advice. Then breaks the site in two ways,
// and rehearses it.
import assert from "node:assert/strict";
import type { JsonReport } from "../../src/model/report.js";
import type { Checkout } from "./checkout.js";
import { checkRecipe, type Workflow } from "./recipe.js";
import { proveRehearsal } from "./rehearsal.js";
import type { Site } from "./site.js";

const NO_VERDICT = 2;
/** A build may show that a server is needed too, so advice can come twice. */
const MOST_ADVICE = 2;

/** Adds to `workflow` the first thing that the advice offers, until the gate gives a verdict. Gives that report. */
function followAdvice(site: Site, checkout: Checkout, workflow: Workflow): JsonReport {
  for (let round = 0; ; round++) {
    const { status, stdout, output } = checkout.runGate({ ...workflow.options, format: "json" });
    if (round > 0 && status === 0) return JSON.parse(stdout) as JsonReport;
    assert(status === NO_VERDICT && round < MOST_ADVICE, `After ${round} steps, exit code ${status}:\n${output}`);

    const advice = checkout.runGate(workflow.options).output;
    const build = /Run "([^"]+)" before the check/.exec(advice)?.[1];
    const start = /"start: ([^"]+)"/.exec(advice)?.[1];
    assert(round > 0 || advice.includes(site.template), `Expected ${site.template} in:\n${advice}`);
    if (build && !workflow.build) {
      workflow.build = build;
      checkout.run(build);
    } else {
      assert(start, `Expected a line to add in:\n${advice}`);
      // Where the advice asks for the command, the site's own options give it.
      workflow.options = { start, ...site.options };
    }
  }
}

/** Throws at the first surprise, and otherwise says what it saw. */
export function prove(site: Site, checkout: Checkout): string {
  const workflow: Workflow = { options: {} };
  const findFaults = (): JsonReport["findings"] => {
    if (workflow.build) checkout.run(workflow.build);
    return checkout.expectReport(1, workflow.options).findings;
  };

  const sound = followAdvice(site, checkout, workflow);
  assert.deepEqual([sound.findings, sound.counts.articles, sound.pages], [[], 3, { compared: 3, skipped: 0 }]);
  if (site.recipe) checkRecipe(site.recipe, workflow);

  const line = checkout.edit(site.template, site.breakDate);
  const invalid = findFaults().filter(({ rule }) => rule === "date-invalid");
  assert.equal(invalid.length, 3, "Expected date-invalid 3 times.");
  const places = new Set(invalid.map(({ writtenAt }) => `${writtenAt?.source ?? ""}:${writtenAt?.line ?? ""}`));
  assert.deepEqual([...places], [`${site.template}:${line}`], "The findings do not lead to the edited line.");

  checkout.edit(site.queryFile ?? site.template, site.breakQuery);
  const missing = findFaults().map(({ rule, selectedBy }) => [rule, selectedBy?.generator.path]);
  assert.deepEqual(missing, [["news-articles-missing", site.template]]);
  const seen = `passes with ${JSON.stringify(workflow)}, and fails after an edit of ${site.template}:${line}, and with an empty query`;
  if (site.skipsRehearsal) return seen;

  // The output of the broken build stays, so the rehearsal passes only if it checks its own.
  checkout.run("git checkout -- .");
  assert(workflow.build, "Expected a build to rehearse.");
  return `${seen}; ${proveRehearsal(site, checkout, { ...workflow.options, rehearse: workflow.build })}`;
}
