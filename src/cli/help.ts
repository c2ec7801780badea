import { optionsOf } from "../config/options.js";

const DESCRIPTION_COLUMN = 28;
const WRAPPED_LINE = /(?=\S)(.{1,70})(?: |$)/g;

function row(flag: string, description: string): string {
  const lines = [...description.replaceAll("`", "").matchAll(WRAPPED_LINE)].map(([, line]) => line);
  const newLine = `\n${" ".repeat(DESCRIPTION_COLUMN)}`;
  const start = `  ${flag}`;
  return (start.length < DESCRIPTION_COLUMN ? start.padEnd(DESCRIPTION_COLUMN) : start + newLine) + lines.join(newLine);
}

export function help(): string {
  const rows = optionsOf("command").map(([name, option]) => {
    if (name === "sitemaps") return row(`${option.placeholder}...`, option.description);
    const more = option.isList ? " May be repeated." : option.default ? ` Default: ${option.default}.` : "";
    return row(`--${name} ${option.placeholder}`, option.description + more);
  });
  return `Finds Google News sitemaps and validates them.

Usage: news-sitemap-gate [SITEMAP...] [OPTIONS]

${rows.join("\n")}
${row("--explain RULE", "Print what a rule catches and why, with examples.")}
${row("-h, --help", "Print this help.")}
${row("-v, --version", "Print the version.")}

Examples:
  news-sitemap-gate
  news-sitemap-gate public --site https://www.example.com --min-articles 1
  news-sitemap-gate https://pr-12.preview.example --site https://www.example.com --wait 60
  news-sitemap-gate 'dist/**/news*.xml' --rules news-stale=off --format json
  news-sitemap-gate --explain news-not-pruned

Exit codes: 0 passed, 1 failed, 2 no verdict (bad options, or no news sitemap found).
`;
}
