// Checks that a recipe in the docs has the lines that the proof ran.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { parse } from "yaml";

/** What a workflow holds: the step before the gate, and the gate's inputs. */
export interface Workflow {
  build?: string;
  options: Record<string, string>;
}

export function checkRecipe(heading: string, { build, options }: Workflow): void {
  const [, section = ""] = readFileSync("docs/recipes.md", "utf8").split(`# ${heading}\n`);
  const block = /^```yaml\n([^]*?)^```$/m.exec(section)?.[1];
  assert(block, `docs/recipes.md has no recipe "${heading}".`);
  const steps = [{ run: `npm ci && ${build ?? ""}` }, { uses: "OWNER/news-sitemap-gate@v1", with: options }];
  assert.deepEqual(parse(block), { steps }, `The recipe "${heading}" differs from ${JSON.stringify(steps)}.`);
}
