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

export function checkRecipe(heading: string, { build, options }: Workflow): void {
  const steps = [{ run: `npm ci && ${build ?? ""}` }, { uses: "OWNER/news-sitemap-gate@v1", with: options }];
  assert.deepEqual(
    readBlock("docs/recipes.md", heading),
    { steps },
    `The recipe "${heading}" differs from ${JSON.stringify(steps)}.`,
  );
}
