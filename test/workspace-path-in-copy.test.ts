// How the workspace's absolute path is changed to the copy's.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { makeMover } from "../src/commands/move.js";
import { folderWith } from "./support/gate.js";

const inFile = (original, text, name = "settings") =>
  makeMover(original, "/copy", []).inFile(name, Buffer.from(text, "latin1"))?.toString("latin1") ?? text;

describe.skipIf(process.platform === "win32")("a path in a file", () => {
  test.each(["dir = 'PATH/public'", "sqlite:///PATH/db", "${OUT:-PATH}", "7z -oPATH", "# caf\xe9\nPATH\r\n"])(
    "changes in %j",
    (text) => expect(inFile("/work/site", text.replace("PATH", "/work/site"))).toBe(text.replace("PATH", "/copy")),
  );

  test("changes where JSON or a URL escapes it", () => {
    expect(inFile("/my work/site", String.raw`"\/my work\/site\/a" file:///my%20work/site`)).toBe(
      String.raw`"\/copy\/a" file:///copy`,
    );
  });

  test.each([
    "/work/site-old /work/site2 /work/site.git /work/site+1 /work/site\xc3\xa9",
    "/home/work/site ~/work/site ${HOME}/work/site https://example.org/work/site",
    '\x04\x08I"\x0f/work/site',
    'a:1:{i:0;s:10:"/work/site";}',
  ])("stays in %j", (text) => expect(inFile("/work/site", text)).toBe(text));

  test("stays if it names a folder beside the workspace", () => {
    const site = join(folderWith({ "site/a": "", "site 2/a": "" }), "site");
    expect(inFile(site, `"${site} 2/a" ${site} 3`)).toBe(`"${site} 2/a" /copy 3`);
  });

  // Every system has /usr/bin, so /usr stands in for a workspace called /app.
  test.each([
    ['publishDir = "/usr/public"', "hugo.toml", true],
    ['open("/usr/bin")', "build.py", true],
    ["DATABASE_URL=sqlite:////usr/new.db", "settings", true],
    ["OUT=/usr/new", ".env", true],
    ['STATIC_ROOT = "/usr/new"', "settings.py", true],
    ['output: "/usr/new"', "site.config.js", true],
    ['destination: "/usr/new"', "_config.yml", true],
    ['{ source: "/old", destination: "/usr/new" }', "next.config.js", false],
    ['input: rootDir + "/usr"', "build.js", false],
    ['join(rootDir, "/usr/bin")', "build.js", false],
    ['"<rootDir>/usr/bin"', "package.json", false],
    ["root: /usr/", "_config.yml", false],
    ["BASE_PATH=/usr", ".env", false],
    ['basePath: "/usr"', "next.config.js", false],
    ['import "/usr/main.js"', "index.js", false],
    ['<a href="/usr/bin">', "index.html", false],
    ["[The file](/usr/bin)", "post.md", false],
  ])("that is short, in %j of %s, changes: %s", (text, name, changes) => {
    expect(inFile("/usr", text, name)).toBe(changes ? text.replace("/usr", "/copy") : text);
  });
});
