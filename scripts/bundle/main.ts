// Builds dist/. The addon, dist/xmljs.node, has a script of its own.
import { copyFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build, type BuildOptions, type Metafile } from "esbuild";
import { SCHEMA_FILES } from "../../src/sitemap/schema/vocabulary.static.js";
import { libraryTypes } from "../generated.js";
import { noticesFor } from "./notices.js";
import { LOADED_ON_FIRST_CALL, PLUGINS } from "./plugins.js";

const ENTRIES = { cli: "src/cli/main.ts", action: "src/action/main.ts", index: "src/index.ts" };

const filesIn = ({ inputs }: { inputs: object }): string[] =>
  Object.keys(inputs).filter((input) => !input.startsWith("builtin:"));

/** Of `src/engine/check.ts` it is `engine-check`, and of a package's file the package's name. */
const shortNameOf = (input: string): string =>
  (/.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input)?.[1] ?? input.replace(/^(?:\w+:)?src\/|\.[jt]s$/g, ""))
    .replace(/\W+/g, "-")
    .replace(/^-/, "");

/**
 * esbuild names a chunk by a hash, so one change would rename every chunk that leads to it. Here a chunk is named for a
 * file in it. The npm package leaves out the names that start with `action`.
 */
function stableNames({ outputs }: Metafile): Map<string, string> {
  const outsideAction = new Set(["dist/cli.js", "dist/index.js"]);
  for (const output of outsideAction) for (const { path } of outputs[output]?.imports ?? []) outsideAction.add(path);
  const names = new Map<string, string>();
  const taken = new Set(Object.keys(ENTRIES));
  const chunks = Object.entries(outputs).filter(([path]) => !taken.has(basename(path, ".js")));
  const named = chunks.map(([path, { entryPoint, inputs }]) => {
    const sorted = filesIn({ inputs }).sort();
    const input =
      entryPoint ??
      sorted.find((each) => each === "src/engine/check.ts") ??
      sorted.find((each) => each.startsWith("src/")) ??
      sorted.at(-1) ??
      "runtime";
    const name = shortNameOf(input).replace(/^action-/, "");
    return { path, name: outsideAction.has(path) ? name : `action-${name}`, order: `${entryPoint ? 0 : 1}${input}` };
  });
  for (const { path, name } of named.sort((a, b) => (a.order < b.order ? -1 : 1))) {
    let unique = name;
    for (let count = 2; taken.has(unique); count++) unique = `${name}-${count}`;
    taken.add(unique);
    names.set(basename(path), `${unique}.js`);
  }
  return names;
}

for (const file of readdirSync("dist")) if (file !== "xmljs.node") rmSync(join("dist", file));

const COMMON = {
  outdir: "dist",
  bundle: true,
  platform: "node",
  target: "node20.19",
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 500,
  legalComments: "none",
  metafile: true,
  logLevel: "warning",
} satisfies BuildOptions;

const libraries = await build({
  ...COMMON,
  entryPoints: Object.entries(LOADED_ON_FIRST_CALL).map(([name, { file }]) => ({ in: name, out: file })),
  format: "cjs",
  outExtension: { ".js": ".cjs" },
});

const { metafile, outputFiles } = await build({
  ...COMMON,
  entryPoints: ENTRIES,
  // Of one length, so that the lines break at the same places whatever the name.
  chunkNames: "chunk-[hash]",
  splitting: true,
  format: "esm",
  // Bundled CommonJS calls require() for Node's own modules.
  banner: { js: "const require = process.getBuiltinModule;" },
  plugins: PLUGINS,
  write: false,
});

const names = stableNames(metafile);
const rename = (name: string): string => names.get(name) ?? name;
for (const { path, text } of outputFiles) {
  const mode = text.startsWith("#!") ? 0o755 : 0o644;
  writeFileSync(join("dist", rename(basename(path))), text.replace(/chunk-[A-Z\d]{8}\.js/g, rename), { mode });
}

for (const file of SCHEMA_FILES) copyFileSync(join("src/sitemap/schema", file), join("dist", file));
writeFileSync("dist/index.d.ts", libraryTypes());
const inputs = Object.values({ ...metafile.outputs, ...libraries.metafile.outputs }).flatMap(filesIn);
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", noticesFor(inputs));
