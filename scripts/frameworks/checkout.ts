// A copy of an example site, in which commands run and files are edited.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { JsonReport } from "../../src/model/report.js";

/** Replaces text on the one line of a file that has it. */
export type Edit = readonly [from: string, to: string];

export interface Result {
  readonly status: number | null;
  readonly stdout: string;
  /** Both streams. */
  readonly output: string;
}

/** The time at which each example has three articles of the last two days. */
const NOW = "2026-03-10T12:00:00Z";
const CLI = resolve("dist/cli.js");

export class Checkout {
  /** The environment of every command, the gate included. A site's `setUp` may add to it. */
  readonly env: NodeJS.ProcessEnv = {
    ...process.env,
    SITE_NOW: NOW,
    ASTRO_TELEMETRY_DISABLED: "1",
    NEXT_TELEMETRY_DISABLED: "1",
    NUXT_TELEMETRY_DISABLED: "1",
  };

  constructor(readonly folder: string) {}

  /** Runs a line in the shell, and throws if it fails. */
  run(command: string): string {
    const { status, stdout, output } = this.#spawn("sh", ["-c", command]);
    assert(status === 0, `${command} exited with ${status}:\n${output}`);
    return stdout;
  }

  /** `options` has the names of the Action's inputs. */
  runGate(options: Readonly<Record<string, string>>): Result {
    const { sitemaps = "", ...flags } = options;
    const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
    const now = `--now=${this.env.SITE_NOW ?? ""}`;
    return this.#spawn(process.execPath, [CLI, now, ...args, ...sitemaps.split("\n").filter(Boolean)]);
  }

  /** Throws unless the gate exits with `expected`. */
  expectExit(expected: number, options: Readonly<Record<string, string>> = {}): Result {
    const result = this.runGate(options);
    const { status, output } = result;
    assert(
      status === expected,
      `Expected exit code ${expected} with ${JSON.stringify(options)}, not ${status}:\n${output}`,
    );
    return result;
  }

  expectReport(expected: number, options: Readonly<Record<string, string>>): JsonReport {
    return JSON.parse(this.expectExit(expected, { ...options, format: "json" }).stdout) as JsonReport;
  }

  /** Gives the number of the line that it changed. */
  edit(path: string, [from, to]: Edit): number {
    const file = join(this.folder, path);
    const [before = "", ...rest] = readFileSync(file, "utf8").split(from);
    assert(rest.length === 1, `${path} must have ${from} once.`);
    writeFileSync(file, [before, ...rest].join(to));
    return before.split("\n").length;
  }

  /** Every file and folder, ignored ones too, with the time of its last change of any kind. */
  describeFiles(): string[] {
    return readdirSync(this.folder, { recursive: true, withFileTypes: true })
      .map(({ parentPath, name }) => join(parentPath, name))
      .map((path) => `${path} ${lstatSync(path).ctimeMs}`);
  }

  /** The processes that work in this folder. Only Linux shows them. */
  findProcesses(): string[] {
    return (existsSync("/proc") ? readdirSync("/proc") : []).filter(Number).flatMap((id) => {
      try {
        const isInside = `${readlinkSync(`/proc/${id}/cwd`)}/`.startsWith(`${this.folder}/`);
        return isInside ? [`${id} ${readFileSync(`/proc/${id}/comm`, "utf8").trim()}`] : [];
      } catch {
        // It has ended, or belongs to another user.
        return [];
      }
    });
  }

  #spawn(command: string, args: string[]): Result {
    const options = { cwd: this.folder, env: this.env, encoding: "utf8", timeout: 300_000 } as const;
    const { status, stdout, stderr, error } = spawnSync(command, args, options);
    assert.ifError(error);
    return { status, stdout, output: stdout + stderr };
  }
}
