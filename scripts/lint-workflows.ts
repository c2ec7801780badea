// Runs actionlint and zizmor, which must be on the PATH, on this project's workflow and on those in its docs.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";

const project = mkdtempSync(join(tmpdir(), "workflows-"));
const folder = join(project, ".github/workflows");
cpSync(".github", join(project, ".github"), { recursive: true });
// As a local action, actionlint checks the inputs that the recipes pass against action.yml.
for (const path of ["action.yml", "dist/action.js"]) cpSync(path, join(project, path));
mkdirSync(join(project, ".git"));

for (const page of ["README.md", "docs/recipes.md"]) {
  [...readFileSync(page, "utf8").matchAll(/^```yaml\n(name:[^]*?)^```$/gm)].forEach(([, workflow = ""], index) => {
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
