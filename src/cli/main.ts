#!/usr/bin/env node
import { parseArgs, type ParseArgsConfig } from "node:util";
import { optionsOf } from "../config/options.js";
import { check } from "../engine/check.js";
import { readOptions } from "../engine/options.js";
import { printable } from "../report/escape.js";
import { render } from "../report/formats.js";
import { renderServerLog } from "../report/text.js";
import { GateError, messageOf } from "../shared/errors.js";
import { VERSION } from "../shared/package.static.js";
import { tuneV8 } from "../shared/v8.js";
import { help } from "./help.js";
import { progressOn } from "./progress.js";

const EXIT_CODES = { pass: 0, fail: 1, error: 2 };

const FLAGS: NonNullable<ParseArgsConfig["options"]> = {
  ...Object.fromEntries(
    optionsOf("command")
      .filter(([name]) => name !== "sitemaps")
      .map(([name, { isSwitch }]) => [name, { type: isSwitch ? "boolean" : "string", multiple: true }]),
  ),
  explain: { type: "string" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "v" },
};

function readFlags(): { values: Record<string, unknown>; positionals: string[] } {
  try {
    return parseArgs({ options: FLAGS, allowPositionals: true });
  } catch (error) {
    throw new GateError(`${messageOf(error).replace(/\.? To specify a positional[^]*|\.?$/, ".")} See --help.`);
  }
}

async function main(): Promise<number> {
  const { stdout, stderr, env } = process;
  const { values, positionals } = readFlags();
  if (values.help ?? values.version) {
    stdout.write(values.help ? help() : `${VERSION}\n`);
    return 0;
  }
  if (typeof values.explain === "string") {
    stdout.write((await import("./explain.js")).explain(values.explain));
    return 0;
  }
  const parsed = await readOptions(
    (name) => (name === "sitemaps" ? positionals : ((values[name] as unknown[] | undefined) ?? []).map(String)),
    process.cwd(),
  );
  const progress = progressOn(stderr);
  const report = await check(parsed, {
    workspace: process.cwd(),
    onRequest: progress.onRequest,
    onServerLog(lines) {
      progress.clear();
      stderr.write(renderServerLog(lines));
    },
  });
  progress.clear();
  const { format } = parsed.settings;
  const stream = format === "text" && report.result === "error" ? stderr : stdout;
  stream.write(await render(format, report, stream.isTTY && !env.NO_COLOR && env.TERM !== "dumb"));
  if (format !== "text" && report.error) stderr.write(`news-sitemap-gate: ${printable(report.error)}\n`);
  return EXIT_CODES[report.result];
}

// A reader such as `head` may close the pipe early; the exit code still gives the verdict.
process.stdout.on("error", () => undefined);

tuneV8();
process.exitCode = await main().catch((error: unknown) => {
  process.stderr.write(`news-sitemap-gate: ${printable(messageOf(error))}\n`);
  return EXIT_CODES.error;
});
