// The licences of what is bundled.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licences of what is in dist/xmljs.node. `npm run addon` writes them. */
export const ADDON_NOTICES = "scripts/bundle/addon-notices.txt";

export function noticeOf(folder: string): string {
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

export function joinNotices(notices: string[]): string {
  const text = notices.map((notice) => notice.trim()).join(`\n\n${"-".repeat(80)}\n\n`);
  return `${text.replaceAll("\r\n", "\n")}\n`;
}

/** `inputs` are the paths of the files in the bundle. */
export function noticesFor(inputs: string[]): string {
  const inTables = ["iso-639-2", "iso-639-3", "tlds"].map((name) => `node_modules/${name}`);
  const packages = new Set([
    ...inTables,
    // What a package has copied into its own `dist` is under that package's licence.
    ...inputs.flatMap((input) => /^.*(?<!dist\/)node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []),
  ]);
  return joinNotices([...[...packages].sort().map(noticeOf), readFileSync(ADDON_NOTICES, "utf8")]);
}
