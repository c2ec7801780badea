// Installs the package as a user would, with no network and no compiler.
import { execSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { folderWith } from "./support/gate.js";
import { entry, many, NOW, urlset } from "./support/sitemaps.js";

const SCHEMA = "news-sitemap-gate.schema.json";
const [, UNIT_TEST] = /```js\n([^]*?)```/.exec(readFileSync("docs/library.md", "utf8"));
const installLines = (page) =>
  /```sh\n((?:echo .*\n)*npm install .*)/
    .exec(readFileSync(page, "utf8"))[1]
    .replace(/ +# .*/g, "")
    .split("\n");
const route = (
  escape,
) => `export const newsSitemap = (articles, now) => ${JSON.stringify(urlset("ENTRIES"))}.replace("ENTRIES", articles
  .filter(({ date }) => now - date < 48 * 3600e3)
  .map(({ slug, title, date }) => ${JSON.stringify(entry(1, { loc: "https://www.example.com/SLUG", title: "TITLE", date: "DATE" }))}
    .replace("SLUG", slug).replace("DATE", date.toISOString()).replace("TITLE", title${escape})).join(""));`;
const TYPED = `import { check, checkSitemap, rehearse, type Finding } from "news-sitemap-gate";
const findings: Finding[] = (await check({ "min-articles": 1, rules: { "news-stale": "off" }, now: new Date() })).findings;
export const line: number | undefined = findings[0]?.writtenAt?.line;
export const listed = (await rehearse(async ([first]) => new Response(first?.title))).rehearsal?.listed;
// @ts-expect-error There is no such level.
await checkSitemap("", { "fail-on": "always" });
`;

const inherited = Object.entries(process.env).filter(([name]) => !/^(?:npm|git)_/i.test(name));
const env = {
  ...Object.fromEntries(inherited),
  CC: "false",
  CXX: "false",
  npm_config_offline: "true",
  npm_config_cache: folderWith(),
  // What npm 12 does unless the project says otherwise.
  npm_config_globalconfig: join(folderWith({ npmrc: "allow-git=none\n" }), "npmrc"),
};
const run = (command, cwd) => execSync(command, { cwd, env, encoding: "utf8", stdio: "pipe" });

function tarball() {
  const folder = folderWith();
  run(`npm pack --pack-destination "${folder}"`, process.cwd());
  return join(folder, readdirSync(folder)[0]);
}

function repository() {
  const folder = folderWith();
  for (const name of ["package.json", "package-lock.json", ".npmrc", ".gitattributes", "dist", "src", SCHEMA])
    cpSync(name, join(folder, name), { recursive: true });
  run(
    "git init -q && git add -A && git -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false commit -qm test",
    folder,
  );
  return `git+${pathToFileURL(folder)}`;
}

test("the library's page installs as the README does", () => {
  expect(installLines("docs/library.md")).toEqual(installLines("README.md"));
});

test.each([
  ["a tarball", tarball],
  ["a git URL", repository],
])("installs from %s, with only what runs", (_, source) => {
  const project = folderWith({
    "package.json": '{"type":"module"}',
    "news.xml": many(3),
    "typed.ts": TYPED,
    "unit.js": UNIT_TEST,
  });
  for (const line of installLines("README.md"))
    run(
      line.replace(/github:\S+/, () => `"${source()}"`),
      project,
    );
  run("npm ci", project);
  expect(run(`npx news-sitemap-gate --now ${NOW}`, project)).toContain("No faults, in 1 sitemap with 3 articles");
  expect(run("npx news-sitemap-gate --explain loc-invalid", project)).toContain("Wrong:");
  run(`node "${resolve("node_modules/typescript/bin/tsc")}" --noEmit --strict --module nodenext typed.ts`, project);
  writeFileSync(join(project, "news-sitemap.js"), route(""));
  expect(() => run("node unit.js", project)).toThrow();
  writeFileSync(join(project, "news-sitemap.js"), route('.replace("&", "&amp;").replace("<", "&lt;")'));
  expect(run("node unit.js", project)).toContain("pass 1");
  expect(readdirSync(join(project, "node_modules")).filter((name) => !name.startsWith("."))).toEqual([
    "news-sitemap-gate",
  ]);
  const files = readdirSync(join(project, "node_modules/news-sitemap-gate"), { recursive: true });
  expect(
    files.filter(
      (path) => !/^(?:package\.json|README\.md|LICENSE|.*\.schema\.json|dist(?:[\\/](?!action).*)?)$/.test(path),
    ),
  ).toEqual([]);
});
