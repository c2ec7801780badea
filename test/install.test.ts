// Installs the package as a user would, with no network and no compiler.
import { execSync, spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { folderWith } from "./support/gate.js";
import { entry, many, NOW, urlset } from "./support/sitemaps.js";

const SCHEMA = "news-sitemap-gate.schema.json";
const [, UNIT_TEST] = /```js\n([^]*?)```/.exec(readFileSync("docs/library.md", "utf8"));
const INSTALL_LINES = /```sh\n((?:echo .*\n)*npm install .*)/
  .exec(readFileSync("README.md", "utf8"))[1]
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

const inherited = Object.entries(process.env).filter(([name]) => !/^(?:npm_|git_|vitest)/i.test(name));
const env = {
  ...Object.fromEntries(inherited),
  NO_COLOR: "1",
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
  for (const name of [
    "package.json",
    "package-lock.json",
    ".npmrc",
    ".gitattributes",
    "dist",
    "src",
    "README.md",
    "LICENSE",
    SCHEMA,
  ])
    cpSync(name, join(folder, name), { recursive: true });
  run(
    "git init -q && git add -A && git -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false commit -qm test",
    folder,
  );
  return `git+${pathToFileURL(folder)}`;
}

function missingImportsIn(folder) {
  const imported = readdirSync(folder)
    .filter((name) => name.endsWith(".js"))
    .flatMap((name) => [...readFileSync(join(folder, name), "utf8").matchAll(/(?:from|import)[\s(]*"\.\/([^"]+)"/g)])
    .map(([, name]) => name);
  expect(imported.length).toBeGreaterThan(10);
  return imported.filter((name) => !existsSync(join(folder, name)));
}

function install(source) {
  const project = folderWith({ "package.json": '{"type":"module"}', "news.xml": many(3) });
  for (const line of INSTALL_LINES)
    run(
      line.replace(/github:\S+/, () => `"${source}"`),
      project,
    );
  run("npm ci", project);
  return { project, installed: join(project, "node_modules/news-sitemap-gate") };
}

const contentsOf = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((path) => statSync(join(folder, path)).isFile())
      .map((path) => [path, hash("sha256", readFileSync(join(folder, path)))]),
  );

describe("installed from a tarball", () => {
  let project, installed;
  beforeAll(() => void ({ project, installed } = install(tarball())));
  const write = (name, text) => writeFileSync(join(project, name), text);
  const packagesOf = (folder) => readdirSync(join(folder, "node_modules")).filter((name) => !name.startsWith("."));
  const check = (folder) => run(`npx news-sitemap-gate --now ${NOW}`, folder);

  test("it has all that runs, and nothing else", () => {
    expect(packagesOf(project)).toEqual(["news-sitemap-gate"]);
    const wanted = /^(?:package\.json|README\.md|LICENSE|.*\.schema\.json|dist[\\/](?!action).*)$/;
    expect(Object.keys(contentsOf(installed)).filter((path) => !wanted.test(path))).toEqual([]);
    const dist = join(installed, "dist");
    expect(readdirSync(dist)).toEqual(
      expect.arrayContaining(["libxml2.wasm", "xmljs.node", "THIRD-PARTY-NOTICES.txt"]),
    );
    expect(missingImportsIn(dist)).toEqual([]);
  });

  test("the command runs", () => {
    expect(check(project)).toContain("No errors or warnings, in 1 sitemap with 3 articles");
    expect(run("npx news-sitemap-gate --explain loc-invalid", project)).toContain("Wrong:");
  });

  test("the library has types", () => {
    write("typed.ts", TYPED);
    const flags = "--noEmit --strict --module nodenext --skipDefaultLibCheck";
    run(`node "${resolve("node_modules/typescript/bin/tsc")}" ${flags} typed.ts`, project);
  });

  test.each([
    ["node:test", "node --test", /pass 1/],
    ["vitest", `node "${resolve("node_modules/vitest/vitest.mjs")}" run`, /Tests +1 passed/],
  ])("the manual's unit test finds a missing escape in %s", (runner, command, passed) => {
    write("unit.test.js", UNIT_TEST.replace("node:test", runner));
    write("news-sitemap.js", route(""));
    const { status, stdout, stderr } = spawnSync(command, { cwd: project, env, encoding: "utf8", shell: true });
    expect([status, stdout + stderr]).toEqual([1, expect.stringContaining("xml-malformed")]);
    write("news-sitemap.js", route('.replaceAll("&", "&amp;").replaceAll("<", "&lt;")'));
    expect(run(command, project)).toMatch(passed);
  });

  test("a git URL installs the same files, and its command runs", () => {
    const fromGit = install(repository());
    expect(packagesOf(fromGit.project)).toEqual(["news-sitemap-gate"]);
    expect(contentsOf(fromGit.installed)).toEqual(contentsOf(installed));
    expect(check(fromGit.project)).toContain("No errors or warnings, in 1 sitemap with 3 articles");
  });
});

describe("dist/", () => {
  const names = readdirSync(process.env.GATE_DIST);
  const holding = (text) => names.filter((name) => readFileSync(join(process.env.GATE_DIST, name)).includes(text));

  test("has no name with a hash, and every chunk that it imports", () => {
    expect(names.filter((name) => /chunk|[A-Z\d]{8}|[a-f\d]{8}/.test(name))).toEqual([]);
    expect(missingImportsIn(process.env.GATE_DIST)).toEqual([]);
  });

  test("holds the engine once, and its WebAssembly as a file", () => {
    expect(holding("Google cannot read a date")).toHaveLength(1);
    // One of libxml's own messages.
    expect(holding("Extra content at the end of the document").sort()).toEqual(["libxml2.wasm", "xmljs.node"]);
    // How WebAssembly starts, in Base64. The HTTP parser of GitHub's client is written so.
    expect(holding("AGFzbQ").filter((name) => !name.startsWith("action"))).toEqual([]);
  });

  test("has GitHub's client only in the Action's files", () => {
    expect(new Set(holding("octokit").map((name) => /^action|^THIRD/.test(name)))).toEqual(new Set([true]));
  });
});
