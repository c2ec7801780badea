// How the bundle differs from the source. Each change here makes a run start sooner.
import { readFileSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import type { Plugin } from "esbuild";

const pathOf = (file: string): string => relative(".", file).replaceAll(sep, "/");

/** What nearly every run needs. */
const ENGINE = ["engine/check", "report/text", "shared/package.static", "sitemap/schema/v8"]
  .map((path) => `import "./src/${path}.js";`)
  .join("");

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
    bundler.onResolve({ filter: /.*/ }, ({ path, kind, importer }) =>
      // One for each importer, or it would be a chunk of its own.
      isBuiltin(path) && kind === "import-statement"
        ? { path: `${path} in ${pathOf(importer)}`, pluginData: path, namespace: "builtin", sideEffects: false }
        : undefined,
    );
    bundler.onLoad({ filter: /.*/, namespace: "builtin" }, ({ pluginData }) => ({
      contents: `module.exports = Object.create(require("${String(pluginData)}"));`,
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
        ? { path: pathOf(join(resolveDir, path)), namespace: "lazy" }
        : undefined,
    );
    bundler.onLoad({ filter: /.*/, namespace: "lazy" }, ({ path }) => ({
      contents: `${ENGINE} export * from "./${path}";`,
      resolveDir: ".",
    }));
    bundler.onLoad({ filter: /[\\/]src[\\/]index\.ts$/ }, ({ path }) =>
      path.includes("node_modules")
        ? undefined
        : { contents: ENGINE.replaceAll("src/", "") + readFileSync(path, "utf8"), loader: "ts" },
    );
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

/** Libraries that are large, and that few runs call. Each is a file of its own, of which the engine takes these functions. */
export const LOADED_ON_FIRST_CALL: Record<string, { file: string; exports: string }> = {
  "entities/decode": {
    file: "entities",
    exports: ["decodeXML", "decodeHTML", "decodeHTMLStrict"]
      .map((name) => `export const ${name} = (text) => load().${name}(text);`)
      .join("\n"),
  },
  picomatch: {
    file: "picomatch",
    exports: `const picomatch = (...args) => load()(...args);
      picomatch.scan = (text) => load().scan(text);
      export default picomatch;`,
  },
};

const lazyLibraries: Plugin = {
  name: "lazy-libraries",
  setup(bundler) {
    bundler.onResolve({ filter: /^[a-z]/ }, ({ path, importer }) => {
      // The HTML parser takes more than those functions, and shares the file.
      const namespace = importer.includes("node_modules") ? "whole-library" : "first-call";
      const isShared = namespace === "first-call" || importer.includes(`node_modules${sep}htmlparser2`);
      return path in LOADED_ON_FIRST_CALL && isShared ? { path, namespace } : undefined;
    });
    const requireOf = (path: string): string =>
      `process.getBuiltinModule("node:module").createRequire(import.meta.url)("./${LOADED_ON_FIRST_CALL[path]?.file}.cjs")`;
    bundler.onLoad({ filter: /.*/, namespace: "first-call" }, ({ path }) => ({
      contents: `let library; const load = () => (library ??= ${requireOf(path)}); ${LOADED_ON_FIRST_CALL[path]?.exports}`,
    }));
    bundler.onLoad({ filter: /.*/, namespace: "whole-library" }, async ({ path }) => ({
      contents: `export const { ${Object.keys((await import(path)) as object).join()} } = ${requireOf(path)};`,
    }));
  },
};

/** libxml2-wasm holds its WebAssembly in a string, which V8 would first have to parse as JavaScript. */
const wasmAsFile: Plugin = {
  name: "wasm-as-file",
  setup(bundler) {
    bundler.onLoad({ filter: /libxml2raw\.mjs$/ }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      const [call, literal] = /\w+\(('\0asm[^'\\]*(?:\\[^][^'\\]*)*')\)/.exec(source) ?? [];
      if (!call || !literal) throw new Error("libxml2-wasm no longer holds its WebAssembly as it did.");
      // Each character is one byte, and one above 255 stands for zero.
      const bytes = Uint8Array.from(runInNewContext(literal) as string, (sign) => {
        const code = sign.charCodeAt(0);
        return code > 255 ? 0 : code;
      });
      if (Buffer.from(bytes).toString("latin1", 0, 4) !== "\0asm")
        throw new Error("What was taken from libxml2-wasm is no WebAssembly.");
      writeFileSync("dist/libxml2.wasm", bytes);
      const read = 'process.getBuiltinModule("node:fs").readFileSync(new URL("libxml2.wasm", import.meta.url))';
      return { contents: source.replace(call, () => read) };
    });
  },
};

export const PLUGINS = [staticModules, lazyBuiltins, lazyLibraries, wasmAsFile, engineInOneChunk, dropUnusedClient];
