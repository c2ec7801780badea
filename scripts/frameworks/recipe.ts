// Reads the recipes in the docs, so that they have the lines that the proof runs.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { parse } from "yaml";

/** What a workflow holds: the step before the gate, and the gate's inputs. */
export interface Workflow {
  build?: string;
  options: Record<string, string>;
}

/** The first YAML block under a heading. */
export function readBlock(page: string, heading: string): unknown {
  const [, section = ""] = readFileSync(page, "utf8").split(`# ${heading}\n`);
  const block = /^```yaml\n([^]*?)^```$/m.exec(section)?.[1];
  assert(block, `${page} has no recipe "${heading}".`);
  return parse(block);
}

/** The gate's inputs under a heading of docs/rehearsal.md. */
export function readRehearsal(heading: string): Record<string, string> {
  const { steps } = readBlock("docs/rehearsal.md", heading) as { steps: { with?: Record<string, string> }[] };
  return steps.at(-1)?.with ?? {};
}

/** The stack's row in docs/generators.md must give all that the workflow needs after the usual build. */
export function checkRecipe(stack: string, workflow: Workflow): void {
  const rows = readFileSync("docs/generators.md", "utf8").split("\n");
  const row = rows.find((each) => each.startsWith(`| ${stack}`)) ?? "";
  const documented = { build: "npm run build", options: { start: /`start: (.*)`/.exec(row)?.[1] } };
  assert.deepEqual(workflow, documented, `The line for ${stack} differs from ${JSON.stringify(workflow)}.`);
}
