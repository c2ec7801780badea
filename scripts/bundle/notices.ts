// The licences of what is bundled.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

function noticeOf(folder: string): string {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Record<
    string,
    string
  >;
  const texts = readdirSync(folder)
    .filter((file) => /^licen[cs]e/i.test(file))
    .sort()
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  const credit = `By ${author}. Its package has no licence file; see https://spdx.org/licenses/${license}.html for the terms.`;
  return [`${name} ${version} (${license})`, ...(texts.length ? texts : [credit])].join("\n\n");
}

/** `inputs` are the paths of the files in the bundle. */
export function noticesFor(inputs: string[]): string {
  const inAddonOrTables = ["libxmljs2", "nan", "iso-639-2", "iso-639-3", "tlds"].map((name) => `node_modules/${name}`);
  const packages = new Set([
    ...inAddonOrTables,
    ...inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []),
  ]);
  const libxml2 = `libxml2, in xmljs.node\n\n${readFileSync("node_modules/libxmljs2/vendor/libxml/Copyright", "utf8").trim()}`;
  const notices = [...[...packages].sort().map(noticeOf), libxml2].join(`\n\n${"-".repeat(80)}\n\n`);
  return `${notices.replaceAll("\r\n", "\n")}\n`;
}
