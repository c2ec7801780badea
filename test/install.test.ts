// Installs the package as a user would, with no network and no compiler.
import { execSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { folderWith } from "./support/gate.js";
import { many, NOW } from "./support/sitemaps.js";

const inherited = Object.entries(process.env).filter(([name]) => !/^(?:npm|git)_/i.test(name));
const env = {
  ...Object.fromEntries(inherited),
  CC: "false",
  CXX: "false",
  npm_config_offline: "true",
  npm_config_cache: folderWith(),
  npm_config_allow_git: "all",
};
const run = (command, cwd) => execSync(command, { cwd, env, encoding: "utf8", stdio: "pipe" });

function tarball() {
  const folder = folderWith();
  run(`npm pack --pack-destination "${folder}"`, process.cwd());
  return join(folder, readdirSync(folder)[0]);
}

function repository() {
  const folder = folderWith();
  for (const name of ["package.json", "package-lock.json", ".npmrc", ".gitattributes", "dist", "src"])
    cpSync(name, join(folder, name), { recursive: true });
  run(
    "git init -q && git add -A && git -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false commit -qm test",
    folder,
  );
  return `git+${pathToFileURL(folder)}`;
}

test.each([
  ["a tarball", tarball],
  ["a git URL", repository],
])("installs from %s, with only what runs", (_, source) => {
  const project = folderWith({ "package.json": "{}", "news.xml": many(3) });
  run(`npm install "${source()}"`, project);
  expect(run(`npx news-sitemap-gate --now ${NOW}`, project)).toContain("No faults, in 1 sitemap with 3 articles");
  expect(run("npx news-sitemap-gate --explain loc-invalid", project)).toContain("Wrong:");
  expect(readdirSync(join(project, "node_modules")).filter((name) => !name.startsWith("."))).toEqual([
    "news-sitemap-gate",
  ]);
  const files = readdirSync(join(project, "node_modules/news-sitemap-gate"), { recursive: true });
  expect(
    files.filter((path) => !/^(?:package\.json|README\.md|LICENSE|dist(?:[\\/](?!action).*)?)$/.test(path)),
  ).toEqual([]);
});
