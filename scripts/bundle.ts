// Builds dist/. The addon, dist/xmljs.node, has a script of its own.
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { build, type Plugin } from "esbuild";
import { libraryTypes } from "./generated.js";
import { SCHEMA_FILES } from "../src/sitemap/schema/xsd.js";

/** A `*.static.ts` module runs here, and the bundle gets only the values that it exports. */
const staticModules: Plugin = {
  name: "static-modules",
  setup(bundler) {
    bundler.onLoad({ filter: /\.static\.ts$/ }, async ({ path }) => {
      const values = (await import(pathToFileURL(path).href)) as Record<string, unknown>;
      return {
        contents: Object.entries(values)
          .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`)
          .join("\n"),
      };
    });
  },
};

/**
 * An `import` of one of Node's modules loads all that it could export, such as streams for node:fs, and so does
 * copying its properties. Inheriting them does not.
 */
const lazyBuiltins: Plugin = {
  name: "lazy-builtins",
  setup(bundler) {
    bundler.onResolve({ filter: /.*/ }, ({ path, kind }) =>
      isBuiltin(path) && kind === "import-statement" ? { path, namespace: "builtin", sideEffects: false } : undefined,
    );
    bundler.onLoad({ filter: /.*/, namespace: "builtin" }, ({ path }) => ({
      contents: `module.exports = Object.create(require("${path}"));`,
    }));
  },
};

/**
 * esbuild makes a chunk for each set of lazy modules that share some code, and a run would open thirty of them at its start.
 * When each lazy module imports the whole engine, which is loaded by then, the engine stays in one piece.
 */
const engineInOneChunk: Plugin = {
  name: "engine-in-one-chunk",
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ path, kind, resolveDir, importer }) =>
      kind === "dynamic-import" && !importer.includes("node_modules")
        ? { path: relative(".", join(resolveDir, path)).replaceAll(sep, "/"), namespace: "lazy" }
        : undefined,
    );
    bundler.onLoad({ filter: /.*/, namespace: "lazy" }, ({ path }) => ({
      contents: `import "./src/engine/check.js"; export * from "./${path}";`,
      resolveDir: ".",
    }));
  },
};

/** @actions/core loads an HTTP client for OIDC tokens, which the Action never asks for. */
const dropUnusedClient: Plugin = {
  name: "drop-unused-client",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/oidc-utils\.js$/ }, ({ path, resolveDir }) => ({
      path: join(resolveDir, path),
      sideEffects: false,
    }));
  },
};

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

for (const file of readdirSync("dist")) if (file !== "xmljs.node") rmSync(join("dist", file));

const inputs: string[] = [];
// Apart, so that the npm package can leave out the Action, and a run opens few files.
for (const front of ["cli", "action"]) {
  const { metafile } = await build({
    entryPoints: { [front]: `src/${front}/main.ts`, ...(front === "cli" && { index: "src/index.ts" }) },
    outdir: "dist",
    chunkNames: `${front}-[name]-[hash]`,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 500,
    legalComments: "none",
    // Bundled CommonJS calls require() for Node's own modules.
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
    plugins: [staticModules, lazyBuiltins, engineInOneChunk, dropUnusedClient],
    metafile: true,
    logLevel: "warning",
  });
  inputs.push(...Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs)));
}

for (const file of SCHEMA_FILES) copyFileSync(join("src/sitemap/schema", file), join("dist", file));

writeFileSync("dist/index.d.ts", libraryTypes());

const inAddonOrTables = ["libxmljs2", "nan", "iso-639-2", "iso-639-3", "tlds"].map((name) => `node_modules/${name}`);
const packages = new Set([
  ...inAddonOrTables,
  ...inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []),
]);
const libxml2 = `libxml2, in xmljs.node\n\n${readFileSync("node_modules/libxmljs2/vendor/libxml/Copyright", "utf8").trim()}`;
const notices = [...[...packages].sort().map(noticeOf), libxml2].join(`\n\n${"-".repeat(80)}\n\n`);
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", `${notices.replaceAll("\r\n", "\n")}\n`);
