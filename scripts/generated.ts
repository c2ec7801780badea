// The files that are written from the table of options.
import { stringify } from "yaml";
import { type Option, OPTIONS, optionsOf } from "../src/config/options.js";

const OUTPUTS = {
  result: "`pass`, `fail`, or `error` when there is no verdict.",
  articles: "The number of articles in all news sitemaps.",
  errors: "The number of errors, counting each occurrence that the baseline does not have.",
  warnings: "The number of warnings, counting each occurrence that the baseline does not have.",
};

function actionManifest(): string {
  const inputs = optionsOf("action").map(([name, option]): [string, object] => [
    name,
    {
      description: option.description + (option.isList ? " One a line." : ""),
      ...(option.default && { default: option.default }),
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
    const kind = [isList && "list", only && (only === "action" ? "Action only" : "command only")]
      .filter(Boolean)
      .join(", ");
    return `| \`${name}\`${kind && ` (${kind})`} | ${fallback ? `\`${fallback}\`` : ""} | ${description} |`;
  });
  return `<!-- Written by \`npm run docs\` from src/config/options.ts. -->

# Options

The Action's inputs and the command's flags have the same names. The command takes \`sitemaps\` as its arguments. A list
has one item a line in the Action, and is a repeated flag in the command. A blank value means the default. A bad value
is refused, with the valid choices.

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

export const GENERATED: Record<string, string> = { "action.yml": actionManifest(), "docs/options.md": optionsPage() };
