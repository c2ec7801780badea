// Runs actionlint and zizmor, which must be on the PATH, on this project's workflow and on those in its docs.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parse, stringify } from "yaml";

const project = mkdtempSync(join(tmpdir(), "workflows-"));
const folder = join(project, ".github/workflows");
cpSync(".github", join(project, ".github"), { recursive: true });
// As a local action, actionlint checks the inputs that the recipes pass against action.yml.
for (const path of ["action.yml", "dist/action.js"]) cpSync(path, join(project, path));
mkdirSync(join(project, ".git"));

/** A fragment holds keys of a job, and is checked as part of the workflow above it. */
function withFragment(workflow: string, fragment: string): string {
  const whole = parse(workflow) as { jobs: Record<string, object> };
  for (const job of Object.values(whole.jobs)) Object.assign(job, parse(fragment));
  return stringify(whole, { lineWidth: 0 });
}

for (const page of ["README.md", "docs/recipes.md", "docs/databases.md", "docs/rehearsal.md"]) {
  let above = "";
  [...readFileSync(page, "utf8").matchAll(/^```yaml\n([^]*?)^```$/gm)].forEach(([, block = ""], index) => {
    if (/^jobs:/m.test(block)) above = block;
    const workflow = block === above ? block : withFragment(above, block);
    const name = `${basename(page, ".md")}-${index + 1}`;
    writeFileSync(join(folder, `${name}.yml`), workflow);
    writeFileSync(join(folder, `${name}-local.yaml`), workflow.replaceAll("OWNER/news-sitemap-gate@v1", "./"));
  });
}

const all = readdirSync(folder).map((name) => join(folder, name));
const asWritten = all.filter((path) => path.endsWith(".yml"));
const runs = [
  spawnSync("actionlint", all, { cwd: project, stdio: "inherit" }),
  spawnSync("zizmor", ["--offline", "--quiet", "--config", ".github/zizmor.yml", ...asWritten], {
    cwd: project,
    stdio: "inherit",
  }),
];
rmSync(project, { recursive: true });
for (const { error } of runs) if (error) console.error(error.message);
console.log(`Checked ${asWritten.length} workflows.`);
process.exitCode = runs.every(({ status }) => status === 0) ? 0 : 1;
