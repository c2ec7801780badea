// Prints the table of docs/performance.md. Needs GNU time and xmllint. Arguments choose parts: start, many, largest, search.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { LARGEST, NOW, writeLargest, writeOtherFiles, writeSitemaps } from "./inputs.js";
import { type Job, measure, type Measurement } from "./measure.js";

const scratch = mkdtempSync(join(tmpdir(), "gate-bench-"));
const at = (name: string): string => join(scratch, name);

const command = (path: string, ...nodeFlags: string[]): Job => ({
  argv: [process.execPath, ...nodeFlags, resolve("dist/cli.js"), path, "--now", NOW],
});
const onWasm = (path: string): Job => command(path, "--no-addons");

function action(workspace: string): Job {
  for (const name of ["output", "summary"]) writeFileSync(at(name), "");
  const env = {
    GITHUB_WORKSPACE: workspace,
    GITHUB_OUTPUT: at("output"),
    GITHUB_STEP_SUMMARY: at("summary"),
    INPUT_NOW: NOW,
    INPUT_COMMENT: "never",
  };
  return { argv: [process.execPath, resolve("dist/action.js")], env };
}

function row(work: string, { milliseconds, megabytes }: Measurement, comparison = ""): void {
  console.log(`| ${work} | ${milliseconds.toFixed(0)} ms | ${megabytes.toFixed(0)} MB | ${comparison} |`);
}

const ratio = (a: Measurement, b: Measurement, peer: string): string =>
  `${(a.milliseconds / b.milliseconds).toFixed(1)} × ${peer}`;

function rowsAgainst(work: string, peerName: string, peer: Job, folder: string, rounds: number): void {
  const results = measure(
    { peer, command: command(folder), WebAssembly: onWasm(folder), Action: action(folder) },
    rounds,
    scratch,
  );
  row(peerName, results.peer);
  for (const name of ["command", "WebAssembly", "Action"] as const)
    row(`${work}: ${name}`, results[name], ratio(results[name], results.peer, peerName));
}

const PARTS: Record<string, () => void> = {
  start() {
    writeSitemaps(at("one"), 1, 1000);
    rowsAgainst("1,000 articles", "`node -e 0`", { argv: [process.execPath, "-e", "0"] }, at("one"), 21);
  },
  many() {
    const files = writeSitemaps(at("many"), 50, 1000);
    rowsAgainst(
      "50 × 1,000 articles",
      "`xmllint`",
      { argv: ["xmllint", "--noout", "--schema", resolve("dist/sitemap.xsd"), ...files] },
      at("many"),
      7,
    );
    writeSitemaps(at("few"), 5, 1000);
    writeSitemaps(at("small"), 1, 5000);
    writeSitemaps(at("large"), 1, 50_000);
    const { few, many, small, large } = measure(
      { few: command(at("few")), many: command(at("many")), small: command(at("small")), large: command(at("large")) },
      5,
      scratch,
    );
    row("Ten times the files (50)", many, ratio(many, few, "5 files"));
    row("Ten times the articles in one file (50,000)", large, ratio(large, small, "5,000 articles"));
  },
  largest() {
    for (const [name, make] of Object.entries(LARGEST)) {
      const file = writeLargest(at("largest"), make);
      const { usual, wasm } = measure({ usual: command(file), wasm: onWasm(file) }, 1, scratch);
      row(
        `Near 50 MiB: ${name}`,
        usual,
        `WebAssembly: ${wasm.milliseconds.toFixed(0)} ms, ${wasm.megabytes.toFixed(0)} MB`,
      );
    }
  },
  search() {
    for (const name of ["alone", "mixed", "xml"]) writeSitemaps(at(name), 1, 1000);
    writeOtherFiles(at("mixed"), 100_000, 10);
    writeOtherFiles(at("xml"), 100_000, 1);
    const { alone, mixed, xml } = measure(
      { alone: command(at("alone")), mixed: command(at("mixed")), xml: command(at("xml")) },
      5,
      scratch,
    );
    const more = ({ milliseconds }: Measurement): string => `${(milliseconds - alone.milliseconds).toFixed(0)} ms more`;
    row("Search of 100,000 other files, a tenth XML", mixed, more(mixed));
    row("Search of 100,000 other files, all XML", xml, more(xml));
  },
};

console.log(
  `Node ${process.version}, ${process.platform} ${process.arch}, ${cpus().length} × ${cpus()[0]?.model ?? "unknown"}\n`,
);
console.log("| Work | Time | Peak memory | Compared |\n|---|--:|--:|---|");
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) PARTS[name]?.();
} finally {
  rmSync(scratch, { recursive: true });
}
