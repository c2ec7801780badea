import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import regexp from "eslint-plugin-regexp";
import typescript from "typescript-eslint";

/** From the top down. Folders on one level do not import each other. */
const LAYERS = [
  ["action", "cli"],
  ["engine"],
  ["report"],
  ["compare"],
  ["rules"],
  ["discovery"],
  ["repository", "commands", "google"],
  ["io"],
  ["sitemap", "pages", "robots"],
  ["config"],
  ["model"],
  ["shared"],
];
const PURE = ["report", "compare", "rules", "model"];

export default defineConfig(
  { ignores: ["dist", "examples/*/{dist,build,.astro,.next,.nuxt,.output,.svelte-kit}"] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ["examples/**/*.{js,mjs}"],
    languageOptions: {
      globals: {
        console: "readonly",
        process: "readonly",
        fetch: "readonly",
        Response: "readonly",
        URL: "readonly",
        URLSearchParams: "readonly",
      },
    },
  },
  {
    files: ["src/**/*.ts", "scripts/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreVoidReturningFunctions: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  {
    // A pattern that is slower than linear lets one long text stall a run.
    files: ["src/**/*.ts"],
    plugins: { regexp },
    rules: {
      "regexp/no-super-linear-backtracking": ["error", { report: "potential" }],
      "regexp/no-super-linear-move": "error",
    },
  },
  LAYERS.flatMap((folders, index) =>
    folders.map((folder) => {
      const barred = LAYERS.slice(0, index + 1)
        .flat()
        .filter((other) => other !== folder);
      const patterns = [
        { regex: `^(\\.\\./)+(${barred.join("|")})/`, message: "Folders import only downwards." },
        ...(folder === "action" ? [] : [{ regex: "^@actions/", message: "Only action/ knows of GitHub." }]),
        ...(PURE.includes(folder)
          ? [{ regex: "^node:|/(discovery|repository|commands|google|io)/", message: "This folder is pure." }]
          : []),
      ];
      // The rule above does not see import().
      const selector = `ImportExpression[source.value=/^(\\.\\.\\u002F)+(${barred.join("|")})\\u002F/]`;
      return {
        files: [`src/${folder}/**`],
        // These run when the bundle is built.
        ignores: ["**/*.static.ts"],
        rules: {
          "no-restricted-imports": ["error", { patterns }],
          "no-restricted-syntax": ["error", { selector, message: "Folders import only downwards." }],
        },
      };
    }),
  ),
);
