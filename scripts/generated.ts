// The files that are written from the table of options.
import { stringify } from "yaml";
import { readFileSync } from "node:fs";
import { SEVERITIES } from "../src/model/fault.js";
import { RULES } from "../src/rules/index.js";
import {
  FILE_OPTIONS,
  LIBRARY_OPTIONS,
  type Option,
  type OptionName,
  OPTIONS,
  optionsOf,
} from "../src/config/options.js";

const OUTPUTS = {
  result: "`pass`, `fail`, or `error` when there is no verdict.",
  articles: "The number of articles in all news sitemaps.",
  errors: "The number of errors, counting each occurrence that the baseline does not have.",
  warnings: "The number of warnings, counting each occurrence that the baseline does not have.",
};

const isInFile = (name: string): boolean => FILE_OPTIONS.some((each) => each === name);

function actionManifest(): string {
  const inputs = optionsOf("action").map(([name, option]): [string, object] => [
    name,
    {
      description: [
        option.description,
        option.isList && "One a line.",
        isInFile(name) && option.default && `Default: ${option.default}.`,
      ]
        .filter(Boolean)
        .join(" "),
      // A default here would count as an input, and override the file.
      ...(option.default && !isInFile(name) && { default: option.default }),
    },
  ]);
  const manifest = {
    name: "News sitemap gate",
    description: "Finds Google News sitemaps, validates them, and fails the job when they are broken.",
    branding: { icon: "map", color: "blue" },
    inputs: Object.fromEntries(inputs),
    outputs: Object.fromEntries(Object.entries(OUTPUTS).map(([name, description]) => [name, { description }])),
    runs: { using: "node24", main: "dist/action.js" },
  };
  return `# Written by \`npm run docs\` from src/config/options.ts.\n${stringify(manifest, { lineWidth: 0 })}`;
}

function optionsPage(): string {
  const rows = Object.entries<Option>(OPTIONS).map(([name, { description, isList, only, default: fallback }]) => {
    const kind = [
      isList && "list",
      isInFile(name) && "file",
      only && (only === "action" ? "Action only" : "command only"),
    ]
      .filter(Boolean)
      .join(", ");
    return `| \`${name}\`${kind && ` (${kind})`} | ${fallback ? `\`${fallback}\`` : ""} | ${description} |`;
  });
  return `<!-- Written by \`npm run docs\` from src/config/options.ts. -->

# Options

The Action's inputs and the command's flags have the same names. These two do the same:

\`\`\`yml
with:
  sitemaps: dist
  rules: |
    news-stale=off
    loc-duplicate=error
\`\`\`

\`\`\`sh
news-sitemap-gate dist --rules news-stale=off --rules loc-duplicate=error
\`\`\`

A blank value means the default. Options marked "file" may also be in [the configuration file](configuration.md).

| Name | Default | Meaning |
|---|---|---|
${rows.join("\n")}

## Outputs of the Action

| Name | Meaning |
|---|---|
${Object.entries(OUTPUTS)
  .map(([name, description]) => `| \`${name}\` | ${description} |`)
  .join("\n")}
`;
}

const LEVELS = ["off", ...SEVERITIES];
const RULE_IDS = RULES.map(({ id }) => id);
const union = (choices: readonly string[]): string => choices.map((choice) => JSON.stringify(choice)).join(" | ");

/** What an option's value may be in YAML and in TypeScript. */
function formsOf(name: OptionName): { schema: object; type: string } {
  const { isList, form } = OPTIONS[name] as Option;
  const strings = [{ type: "string" }, { type: "array", items: { type: "string" } }];
  if (name === "rules") {
    const levels = { type: "object", propertyNames: { enum: RULE_IDS }, additionalProperties: { enum: LEVELS } };
    return {
      schema: { anyOf: [levels, ...strings] },
      type: `{ [Id in RuleId]?: ${union(LEVELS)} } | string | readonly string[]`,
    };
  }
  if (name === "headers") return { schema: {}, type: "Record<string, string> | string | readonly string[]" };
  if (isList) return { schema: { anyOf: strings }, type: "string | readonly string[]" };
  if (Array.isArray(form)) return { schema: { enum: form }, type: union(form) };
  if (form) return { schema: { type: form, minimum: 0 }, type: "number" };
  return { schema: { type: "string" }, type: name === "now" ? "string | Date" : "string" };
}

function configSchema(): string {
  const properties = FILE_OPTIONS.map(
    (name) => [name, { description: OPTIONS[name].description, ...formsOf(name).schema }] as const,
  );
  const schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    $comment: "Written by `npm run docs` from src/config/options.ts.",
    title: "news-sitemap-gate.yml",
    type: "object",
    additionalProperties: false,
    properties: Object.fromEntries(properties),
  };
  return `${JSON.stringify(schema, undefined, 2)}\n`;
}

export const libraryTypes =
  (): string => `${readFileSync("src/model/report.ts", "utf8").replace(/^(?:\/\/.*\n)+\n/, "")}
export type RuleId = ${union(RULE_IDS)};

/** Text, bytes, or a Response. */
export type Sitemap = string | Uint8Array | { status: number; arrayBuffer(): Promise<ArrayBuffer> };

export interface Options {
  /** The folder that paths are relative to. By default the current one. */
  workspace?: string;
${LIBRARY_OPTIONS.map((name) => `  /** ${OPTIONS[name].description} */\n  "${name}"?: ${formsOf(name).type} | undefined;`).join("\n")}
}

/** Finds and checks news sitemaps, as the command does. Whatever stands in the way of a verdict is the result \`error\`. */
export function check(options?: Options): Promise<JsonReport>;

/** Checks one sitemap. It reads no file of options unless \`config\` names one. */
export function checkSitemap(xml: Sitemap, options?: Options): Promise<JsonReport>;

/** Calls \`render\` with three test articles, and checks that the sitemap which it gives shows them as they went in. */
export function rehearse(
  render: (articles: TestArticle[], now: Date) => Sitemap | Promise<Sitemap>,
  options?: Options,
): Promise<JsonReport>;
`;

export const GENERATED: Record<string, string> = {
  "action.yml": actionManifest(),
  "docs/options.md": optionsPage(),
  "news-sitemap-gate.schema.json": configSchema(),
};
