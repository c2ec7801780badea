// The command: flags in, a report and an exit code out.
import { parseArgs, type ParseArgsConfig, styleText } from "node:util";
import { optionsOf } from "../config/options.js";
import { check } from "../engine/check.js";
import { readOptions } from "../engine/options.js";
import { printable } from "../report/escape.js";
import { render } from "../report/formats.js";
import { type Paint, renderServerLog } from "../report/text.js";
import { GateError, messageOf } from "../shared/errors.js";
import { VERSION } from "../shared/package.static.js";
import { tuneV8 } from "../sitemap/schema/v8.js";
import { help } from "./help.js";
import { print, terminalOf } from "./print.js";
import { progressOn } from "./progress.js";

const EXIT_CODES = { pass: 0, fail: 1, error: 2 };

const FLAGS: NonNullable<ParseArgsConfig["options"]> = {
  ...Object.fromEntries(
    optionsOf("command").map(([name, { isSwitch }]) => [
      name,
      { type: isSwitch ? "boolean" : "string", multiple: true },
    ]),
  ),
  explain: { type: "string" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "v" },
};

const paint: Paint = (style, text) => styleText(style, text, { validateStream: false });

function readFlags(): { values: Record<string, unknown>; positionals: string[] } {
  try {
    return parseArgs({ options: FLAGS, allowPositionals: true });
  } catch (error) {
    throw new GateError(`${messageOf(error).replace(/\.? To specify a positional[^]*|\.?$/, ".")} See --help.`);
  }
}

async function main(): Promise<number> {
  const { values, positionals } = readFlags();
  if (values.help ?? values.version) {
    print("stdout", values.help ? help() : `${VERSION}\n`);
    return 0;
  }
  if (typeof values.explain === "string") {
    print("stdout", (await import("./explain.js")).explain(values.explain));
    return 0;
  }
  const parsed = await readOptions(
    (name) =>
      [...((values[name] as unknown[] | undefined) ?? []), ...(name === "sitemaps" ? positionals : [])].map(String),
    process.cwd(),
  );
  const progress = progressOn(terminalOf("stderr"));
  const report = await check(parsed, {
    workspace: process.cwd(),
    onRequest: progress.onRequest,
    onServerLog(lines) {
      progress.clear();
      print("stderr", renderServerLog(lines));
    },
  });
  progress.clear();
  const { format } = parsed.settings;
  const output = format === "text" && report.result === "error" ? "stderr" : "stdout";
  const useColor = terminalOf(output) !== undefined && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  print(output, await render(format, report, useColor ? paint : undefined));
  if (format !== "text" && report.error) print("stderr", `news-sitemap-gate: ${printable(report.error)}\n`);
  return EXIT_CODES[report.result];
}

tuneV8();
process.exitCode = await main().catch((error: unknown) => {
  print("stderr", `news-sitemap-gate: ${printable(messageOf(error))}\n`);
  return EXIT_CODES.error;
});
