// The `rehearse` option, with a small site that a real command builds.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkoutWith, command, folderWith, gate } from "./support/gate.js";
import { entry, hoursAgo, many, NOW, range, SITE, urlset } from "./support/sitemaps.js";

const NODE = `"${process.execPath}"`;
const BUILD = `${NODE} build.cjs`;
const onPosix = describe.skipIf(process.platform === "win32");

const ESCAPED = 'post.title.replaceAll("&", "&amp;").replaceAll("<", "&lt;")';
const generator = ({ title = ESCAPED, path = "post.slug", language = "en", pick = "fresh", more = "" }) => `
const fs = require("node:fs");
const posts = fs.readdirSync("content").map((name, id) => {
  const [, title, date] = /title: (.*)\\ndate: (.*)/.exec(fs.readFileSync("content/" + name, "utf8"));
  return { id, slug: name.slice(0, -3), title: JSON.parse(title), date };
}).sort((a, b) => b.date.localeCompare(a.date));
const fresh = posts.filter((post) => post.date > "${hoursAgo(48)}");
const urls = ${pick}.map((post) => \`
${entry(1, { loc: `${SITE}/news/\${${path}}`, language, date: "${post.date}", title: `\${${title}}` })}\`);
fs.mkdirSync("dist/news", { recursive: true });
fs.writeFileSync("dist/news-sitemap.xml", \`${urlset('${urls.join("")}')}\`);
${more}`;
const post = (title, hours) => `---\ntitle: "${title}"\ndate: ${hoursAgo(hours)}\n---\n`;
const site = (code = {}, files = {}) => ({
  "build.cjs": generator(code),
  "content/ferry.md": post("Night ferry returns", 500),
  ...files,
});
const rehearse = (files, options = {}) => gate(files, { rehearse: BUILD, ...options });

const git = (cwd, line) =>
  execFileSync("git", `-c user.name=test -c user.email=test@example.org -c commit.gpgsign=false ${line}`.split(" "), {
    cwd,
    stdio: "pipe",
  });
const contentsOf = (folder) =>
  readdirSync(folder, { withFileTypes: true }).map((each) => {
    const path = join(folder, each.name);
    return [each.name, each.isDirectory() ? contentsOf(path) : each.isFile() && readFileSync(path, "hex")];
  });

describe("the verdict", () => {
  const busy = Object.fromEntries(range(4).map((id) => [`content/${id}.md`, post(`Storm, part ${id}`, 1)]));
  const pages = (html) => `for (const { slug } of posts) fs.writeFileSync("dist/news/" + slug + ".html", "${html}");`;
  test.each([
    ["URLs from an id", site({ path: "post.id" }), 0, 29],
    ["URLs from the slug and an id", site({ path: 'post.slug + "-" + (post.id + 1)' }), 0, 29],
    ["URLs from the headline", site({ path: 'post.title.toLowerCase().replace(/\\W+/g, "-")' }), 0, 29],
    ["a cap that leaves room for all", site({ pick: "fresh.slice(0, 33)" }, busy), 4, 29],
    ["a real rehearsal", site({}, { "content/rehearsal-2-choir.md": post("Rehearsal 2: the choir", 9) }), 1, 29],
    ["pages that only exist", site({ more: pages("<meta name=robots content=noindex><h1>Other words</h1>") }), 0, 29],
  ])("passes with %s", async (_, files, articles, listed) => {
    const report = await rehearse(files);
    expect(report).toMatchObject({ result: "pass", rules: [], counts: { articles }, rehearsal: { listed } });
  });

  test.each([
    ["news-frozen", site(), { "max-age": 6 }],
    ["article-unreachable", site({ more: pages("<p>").replace("posts", "posts.slice(1)") }), { "check-articles": 5 }],
    [
      "robots-blocks-news",
      site({}, { "dist/robots.txt": `User-agent: *\nDisallow: /news/\nSitemap: ${SITE}/news-sitemap.xml` }),
      {},
    ],
    [
      "rehearsal-differs",
      site({ pick: 'fresh.filter(({ title }) => !title.includes("&"))' }, { ...busy, "content/5.md": post("Fog", 1) }),
      {},
    ],
  ])("fails with %s", async (rule, files, options) => {
    expect(await rehearse(files, options)).toMatchObject({ result: "fail", rules: [rule] });
  });

  test.each([
    ["2026-01-05T09:30:00", []],
    ["2026-01-05T09:30:00Z", ["rehearsal-differs"]],
  ])("a generator gives each time the zone +02:00, where the model's date is %s", async (date, rules) => {
    const more = 'fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(/(T[\\d:]{8})Z?/g, "$1+02:00"));';
    const model = { "content/ferry.md": `---\ntitle: "Ferry"\ndate: ${date}\n---\n` };
    const report = await rehearse(site({ more: `const file = "dist/news-sitemap.xml"; ${more}` }, model));
    expect(report.rules).toEqual(rules);
  });

  test("the time of an edit is named as such, also where the site adds its own zone", async () => {
    const more = `const file = "dist/news-sitemap.xml";
      const edit = fs.readFileSync("content/gate-rehearsal-2.md", "utf8").match(/lastmod: (.*)/)[1];
      const text = fs.readFileSync(file, "utf8").replace(/(gate-rehearsal-2\\b[^]*?publication_date>)[^<]*/, "$1" + edit);
      fs.writeFileSync(file, text.replace(/(T[\\d:]{8})Z?/g, "$1+02:00"));`;
    const model = `---\ntitle: "Ferry"\ndate: 2026-01-05T09:30:00\nlastmod: 2026-01-05T10:30:00\n---\n`;
    const { findings } = await rehearse(site({ more }, { "content/ferry.md": model }));
    expect(findings).toMatchObject([{ message: expect.stringContaining("when it was last edited") }]);
  });

  test("midnight in place of the time stands for the day", async () => {
    const more = 'fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(/T\\d\\d:\\d\\d/g, "T00:00"));';
    const model = { "content/ferry.md": `---\ntitle: "Ferry"\ndate: 2026-01-05T09:30:00Z\n---\n` };
    const report = await rehearse(site({ more: `const file = "dist/news-sitemap.xml"; ${more}` }, model));
    expect([report.result, report.rules]).toEqual(["pass", []]);
  });

  test("wrong URLs fail on a quiet day, if another sitemap leads to a test article's page", async () => {
    const ordinary = urlset(`<url><loc>${SITE}/news/gate-rehearsal-1</loc><lastmod>${hoursAgo(2)}</lastmod></url>`);
    const files = site({ path: 'post.slug + ".md"', more: pages("<h1>Story</h1>") }, { "dist/sitemap.xml": ordinary });
    expect(await rehearse(files)).toMatchObject({ result: "fail", rules: ["article-unreachable"] });
  });

  test("a fault says that it is in a test article, and leads to the generator", async () => {
    const files = site({ title: "post.title" });
    const workspace = checkoutWith(files);
    const { findings } = await rehearse(workspace, { "report-file": "report.json" });
    const line = files["build.cjs"].split("\n").findIndex((text) => text.includes("<news:title>")) + 1;
    const expected = { source: "dist/news-sitemap.xml", writtenAt: { path: "build.cjs", line } };
    expect(findings).toMatchObject([{ ...expected, message: expect.stringContaining("test article") }]);
    expect(JSON.parse(readFileSync(join(workspace, "report.json"), "utf8")).findings).toMatchObject([expected]);
  });

  test("a baseline beside the workspace excuses a fault that all its articles have", async () => {
    const workspace = folderWith(site({ language: "english" }));
    const baseline = `../${basename(folderWith({ "news-sitemap.xml": many(2, { language: "english" }) }))}`;
    expect(await rehearse(workspace, { baseline })).toMatchObject({ result: "pass", baseline: { known: 29 } });
  });

  test("content that git does not track can be the model", async () => {
    const workspace = checkoutWith(site({}, { ".gitignore": "content\n" }));
    expect(await rehearse(workspace)).toMatchObject({ result: "pass", rehearsal: { listed: 29 } });
  });

  test("ignore excuses a difference", async () => {
    const options = { ignore: "rehearsal-differs /news/gate-rehearsal-2" };
    expect(await rehearse(site({ title: `${ESCAPED}.replace("🎉", "")` }), options)).toMatchObject({
      result: "pass",
      ignored: 1,
    });
  });

  test("an error does not name the copy", async () => {
    const workspace = folderWith(site());
    const { error } = await rehearse(workspace, { sitemaps: join(workspace, "absent") });
    expect(error).toContain('"absent"');
  });
});

onPosix("the original stays as it was", () => {
  async function expectUntouched(watched, workspace, line, env = {}) {
    const [before, TMPDIR] = [contentsOf(watched), folderWith()];
    const { code, stdout, stderr } = await command(workspace, ["--rehearse", `${line} && ${BUILD}`], {
      TMPDIR,
      ...env,
    });
    expect(code, stdout + stderr).toBe(0);
    expect(contentsOf(watched)).toEqual(before);
    expect(readdirSync(TMPDIR)).toEqual([]);
  }
  const below = (prefix, files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [prefix + path, text]));

  test("with links of every kind, and absolute paths", async () => {
    const top = folderWith({
      ...below("site/", { "build.cjs": generator({}), "ui/a": "", "lib/a": "" }),
      "content/ferry.md": post("Night ferry returns", 500),
      "modules/.pnpm/tool/a": "",
      "www/index.html": "",
      database: "",
    });
    const links = {
      "site/content": "../content",
      "site/dist": join(top, "www"),
      "site/database": "../database",
      "site/node_modules": "../modules",
      "modules/tool": ".pnpm/tool",
      "modules/ui": "../site/ui",
      "site/lib/relative": "../ui",
      "site/lib/absolute": join(top, "site/ui"),
      "site/lib/back": `../../../${basename(top)}/site/ui`,
      alias: "site",
    };
    for (const [path, target] of Object.entries(links)) symlinkSync(target, join(top, path));
    const folders = 'node_modules/tool node_modules/ui lib/relative lib/absolute lib/back "$PWD" "$GITHUB_WORKSPACE"';
    const line = `for each in ${folders} "\${DB#file://}" ${top}/site; do echo x >> "$each/a" || exit; done; echo x >> database`;
    const alias = join(top, "alias");
    await expectUntouched(top, alias, line, { PWD: alias, GITHUB_WORKSPACE: alias, DB: `file://${top}/site/ui` });
  });

  test("with its path in files that the job wrote", async () => {
    const workspace = checkoutWith(site({}, { ".gitignore": ".env\n", database: "" }));
    writeFileSync(join(workspace, ".env"), `DB=${workspace}/database\n`, { mode: 0o444 });
    writeFileSync(join(workspace, "seed"), `#!/bin/sh\necho x >> ${workspace}/database\n`, { mode: 0o755 });
    await expectUntouched(workspace, workspace, '. ./.env && echo x >> "$DB" && ./seed && [ $(wc -l < database) = 2 ]');
  });

  test.each([
    ["a worktree", "worktree add -q ../second", "second/site"],
    ["a submodule", "-c protocol.file.allow=always submodule add -q ../main part", "main/part/site"],
    ["a sub-folder", "status", "main/site"],
  ])("with git in %s", async (_, setUp, workspace) => {
    const top = folderWith({ ...below("main/site/", site()), "main/shared.txt": "" });
    for (const line of ["init -q", "add -A", "commit -qm first", setUp]) git(join(top, "main"), line);
    await expectUntouched(top, join(top, workspace), "cat ../shared.txt && git log -1 && git add -A");
  });

  test.each([
    ["a folder with no git", folderWith, ".env"],
    ["a tracked file", checkoutWith, "settings"],
    ["a dependency", checkoutWith, "node_modules/tool/settings"],
  ])("with its path in %s", async (_, make, file) => {
    const workspace = make(site({}, { [file]: "", database: "" }));
    writeFileSync(join(workspace, file), `DB=${workspace}/database\n`);
    await expectUntouched(workspace, workspace, `source ./${file} && echo x >> "$DB" && [ -s database ]`);
  });

  test.each([
    ["a hook's variables", (top) => ({ GIT_DIR: `${top}/main/.git`, GIT_INDEX_FILE: `${top}/index` }), "status"],
    [
      "a store elsewhere",
      (top) => ({ GIT_DIR: `${top}/store`, GIT_WORK_TREE: `${top}/main` }),
      "clone -q --bare . ../store",
    ],
    ["another worktree", () => ({}), "worktree add -q ../second"],
    ["core.worktree", () => ({}), "config core.worktree TOP/second/../main"],
  ])("with git and %s", async (_, envFor, setUp) => {
    const top = folderWith({ ...below("main/", site()), "second/.keep": "" });
    const workspace = join(top, "main");
    if (setUp.startsWith("worktree")) rmSync(join(top, "second"), { recursive: true });
    for (const line of ["init -q", "add -A", "commit -qm first", setUp]) git(workspace, line.replace("TOP", top));
    if (setUp.startsWith("clone")) rmSync(join(workspace, ".git"), { recursive: true });
    const line = 'git log -1 && git add -A && git worktree repair && [ "$(git rev-parse --show-toplevel)" = "$PWD" ]';
    await expectUntouched(top, workspace, line, envFor(top));
  });

  test("with a command that reads its input, and leaves a daemon and read-only folders", async () => {
    const [workspace, pid] = [folderWith(site()), join(folderWith(), "pid")];
    await expectUntouched(workspace, workspace, `cat; mkdir -p a/b/c; chmod 555 a/b a; sleep 60 & echo $! > ${pid}`);
    expect(() => execFileSync("sh", ["-c", `ps -o state= -p $(cat ${pid}) | grep -v Z`])).toThrow();
  });
});

onPosix("a way back that the copy cannot close", () => {
  const LEAK = 'cat "$NEWS_SITEMAP_ARTICLES" >> "$BACK/database"';
  function rehearseWithWayBack(files, line) {
    const workspace = folderWith(site({}, files));
    const way = `BACK="${join(workspace, "..")}"/${basename(workspace)}`;
    return rehearse(workspace, { rehearse: `${way}; ${BUILD}; ${line}` });
  }

  test.each([
    ["a file's text", {}, LEAK, "database"],
    ["a file's name", {}, 'mkdir "$BACK/gate-rehearsal-1"; touch "$BACK/gate-rehearsal-1/a"', "gate-rehearsal-1/a"],
    ["a headline alone", {}, 'grep -h title content/gate* > "$BACK/titles"', "titles"],
    ["a large binary file", { database: "\0".repeat(2 ** 21 - 20) }, LEAK, "database"],
    ["a file that had one before", { database: "gate-rehearsal-1" }, LEAK, "database"],
    ["a command that then fails", {}, `${LEAK}; false`, "database"],
    [
      "a daemon that is stopped",
      {},
      `(trap '${LEAK}' EXIT; touch up; sleep 60) & until [ -e up ]; do :; done`,
      "database",
    ],
  ])("gives no verdict for %s", async (_, files, line, file) => {
    const report = await rehearseWithWayBack(files, line);
    expect(report).toMatchObject({ result: "error", error: expect.stringContaining(`copy, to "${file}".`) });
  });

  test("gives no verdict for a write through a link that stays one", async () => {
    const [workspace, outside] = [folderWith(site({}, { "node_modules/a": "" })), folderWith()];
    symlinkSync(outside, join(workspace, "node_modules/store"));
    const report = await rehearse(workspace, { rehearse: `${BUILD}; BACK=node_modules/store; ${LEAK}` });
    expect(report.error).toContain(`${basename(outside)}/database`);
  });

  test("a changed file that already mentioned a test article is no leak", async () => {
    const report = await rehearseWithWayBack({ notes: "Skip gate-rehearsal-1." }, 'echo more >> "$BACK/notes"');
    expect(report.result).toBe("pass");
  });
});

onPosix("the copy", () => {
  test.runIf(process.platform === "linux")("has names that are not UTF-8, and leaves out a pipe", async () => {
    const workspace = checkoutWith(site());
    const folder = Buffer.from(`${workspace}/caf\xe9`, "latin1");
    mkdirSync(folder);
    writeFileSync(Buffer.concat([folder, Buffer.from("/\xff", "latin1")]), "");
    execFileSync("mkfifo", [join(workspace, "pipe")]);
    const report = await rehearse(workspace, { rehearse: `ls caf*/?; [ ! -e pipe ]; ${BUILD}` });
    expect(report).toMatchObject({ result: "pass", notes: [] });
  });

  test.skipIf(process.getuid?.() === 0)("leaves out what cannot be read", async () => {
    const workspace = folderWith(site({}, { "volume/a": "", key: "" }));
    execFileSync("chmod", ["0", "volume", "key"], { cwd: workspace });
    const report = await rehearse(workspace);
    execFileSync("chmod", ["700", "volume"], { cwd: workspace });
    expect(report.result).toBe("pass");
  });
});

onPosix("the command", () => {
  test("ends at its first failing line", async () => {
    expect((await rehearse(site(), { rehearse: `(exit 3)\n${BUILD}` })).error).toContain("exited with code 3");
  });

  test("leaves its daemon running for start", async () => {
    const serve = `require("http").createServer((_, response) => response.end(fs.readFileSync("dist/news-sitemap.xml"))).listen(process.env.PORT)`;
    const report = await rehearse(site(), {
      rehearse: `sleep 60 & echo $! > pid; ${BUILD}`,
      start: `kill -0 $(< pid); ${NODE} -e '${serve}'`,
      sitemaps: "/news-sitemap.xml",
      "check-articles": 0,
    });
    expect(report.result).toBe("pass");
  });
});

onPosix("the copy goes", () => {
  test("when the build fails, and its log is shown", async () => {
    const TMPDIR = folderWith();
    const { code, stderr } = await command(site(), ["--rehearse", "echo no schema; exit 3"], { TMPDIR });
    expect([code, readdirSync(TMPDIR)]).toEqual([2, []]);
    expect(stderr).toContain("The end of the command's log:\n  | no schema");
  });

  const WAIT = 'touch "$READY"; sleep 60';
  const folders = Object.fromEntries(range(300).map((id) => [`node_modules/${id}/index.js`, ""]));
  test.each([
    ["SIGTERM", "the copy", ["--rehearse", "sleep 60"], folders],
    ["SIGINT", "the build", ["--rehearse", WAIT]],
    ["SIGTERM", "start", ["--rehearse", "true", "--start", WAIT]],
  ])("on %s during %s", async (signal, step, args, files = {}) => {
    const [TMPDIR, READY] = [folderWith(), join(folderWith(), "ready")];
    const child = spawn(process.execPath, [join(process.env.GATE_DIST, "cli.js"), "--now", NOW, ...args], {
      cwd: folderWith(site({}, files)),
      env: { PATH: process.env.PATH, TMPDIR, READY },
      stdio: "ignore",
    });
    const isThere = () => (step === "the copy" ? readdirSync(TMPDIR).length > 0 : existsSync(READY));
    await expect.poll(isThere, { interval: 2, timeout: 30_000 }).toBe(true);
    child.kill(signal);
    expect([await once(child, "exit"), readdirSync(TMPDIR)]).toEqual([[null, signal], []]);
  });

  test("on SIGKILL, and so does the command", async () => {
    const [TMPDIR, READY] = [folderWith(), join(folderWith(), "ready")];
    const rehearse = '$(command -v setsid) sleep 60 & echo $! > "$READY.new"; mv "$READY.new" "$READY"; wait';
    const child = spawn(process.execPath, [join(process.env.GATE_DIST, "cli.js"), "--rehearse", rehearse], {
      cwd: folderWith(site()),
      env: { PATH: process.env.PATH, TMPDIR, READY },
      stdio: "ignore",
    });
    await expect.poll(() => existsSync(READY), { timeout: 30_000 }).toBe(true);
    const findRunning = () => execFileSync("sh", ["-c", `ps -o state= -p $(cat ${READY}) | grep -v Z`]);
    expect([findRunning().length > 0, readdirSync(TMPDIR).length]).toEqual([true, 1]);
    child.kill("SIGKILL");
    await expect.poll(() => readdirSync(TMPDIR), { timeout: 30_000 }).toEqual([]);
    expect(findRunning).toThrow();
  });
});
