// Runs a shell command, and stops every process that it started before the gate exits.
import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { GateError } from "../shared/errors.js";
import { LIMITS } from "../shared/limits.js";
import { onExit, onKill } from "./exit.js";
import { statOf } from "./paths.js";

const IS_WINDOWS = process.platform === "win32";
const PAUSE_MS = 10;

/** Reads a file in Linux's /proc. Empty if its process has just ended, or belongs to another user. */
export function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "latin1");
  } catch {
    return "";
  }
}

/** Runs a program, and returns the lines that it prints. */
export function linesFrom(program: string, ...args: string[]): string[] {
  const { error, stdout } = spawnSync(program, args, { encoding: "latin1", maxBuffer: Infinity, windowsHide: true });
  if (error) throw new GateError(`To run a command, the gate needs the program ${program}: ${error.message}`);
  return stdout.split("\n");
}

/** A row for each process: its id, state, parent and group, then text that includes its environment. */
const listProcesses = (): string[] =>
  process.platform === "linux"
    ? readdirSync("/proc")
        .filter(Number)
        .map((id) => readProc(`${id}/stat`).replace(/(?<=^\d+ )\(.*\) /s, "") + readProc(`${id}/environ`))
    : linesFrom("ps", "-AEww", "-o", "pid=,state=,ppid=,pgid=,command=");

/**
 * The ids of the command's processes that still run, which are also added to `known`. A process can leave its group or
 * clear its environment, so it counts if it is in the group, has `marker` in its environment, or has a known parent.
 */
function findRunning(leader: number, marker: string, known: Set<number>): number[] {
  const running = listProcesses().flatMap((row) => {
    // A process in the state Z has already ended, so it is skipped.
    const [, id, parent, group] = (/^\s*(\d+) +[^Z ]+ +(\d+) +(\d+)/.exec(row) ?? []).map(Number);
    if (id && (group === leader || row.includes(marker))) known.add(id);
    return id && parent ? [{ id, parent }] : [];
  });
  for (const ancestor of known) for (const { id, parent } of running) if (parent === ancestor) known.add(id);
  return running.map(({ id }) => id).filter((id) => known.has(id));
}

function sendSignal(id: number, signal: NodeJS.Signals): void {
  try {
    process.kill(id, signal);
  } catch {
    // The process has already ended, or belongs to another user.
  }
}

/** Yields when it must wait, because it also runs in the "exit" handler, where `await` does not work. */
function* stopTree(child: ChildProcess, marker: string): Generator<void> {
  const { pid, exitCode } = child;
  if (pid === undefined) return;
  if (IS_WINDOWS) {
    if (exitCode === null) linesFrom("taskkill", "/pid", String(pid), "/t", "/f");
    return;
  }
  const known = new Set<number>();
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    const signalled = new Set<number>();
    for (const end = performance.now() + LIMITS.stopSeconds * 1000; performance.now() < end; yield) {
      const left = findRunning(pid, marker, known);
      if (!left.length) return;
      for (const id of left) {
        if (!signalled.has(id)) sendSignal(id, signal);
        signalled.add(id);
      }
    }
  }
}

/** The program and the arguments that run a command as a workflow's `run:` step does: the first failure ends it. */
function inShell(command: string): [string, string[]] {
  const folders = [...(process.env.PATH ?? "").split(delimiter).filter(isAbsolute), "/bin"];
  const bash = folders.map((folder) => join(folder, "bash")).find((path) => statOf(path)?.isFile());
  // Node's pipes are sockets, so bash would take this for a remote login and read ~/.bashrc.
  return bash ? [bash, ["--norc", "-e", "-c", command]] : ["/bin/sh", ["-e", "-c", command]];
}

export function launch(
  command: string,
  cwd: string,
  env: NodeJS.ProcessEnv,
): { child: ChildProcessWithoutNullStreams; stop: () => Promise<void> } {
  const marker = randomUUID();
  const [program, args] = IS_WINDOWS ? [command, []] : inShell(command);
  const child = spawn(program, args, {
    cwd,
    env: { ...env, NEWS_SITEMAP_GATE_RUN: marker },
    shell: IS_WINDOWS,
    detached: !IS_WINDOWS,
    windowsHide: true,
  });
  const steps = stopTree(child, marker);
  // Its group and, on Linux, every process with the marker.
  const killAll = `kill -s KILL -- "-$0" $(grep -ls ${marker} /proc/[0-9]*/environ | cut -d / -f 3)`;
  const cancelOnKill = child.pid ? onKill(killAll, String(child.pid)) : undefined;
  const detach = (): void => {
    cancelOnKill?.();
    for (const pipe of child.stdio) pipe?.destroy();
    child.unref();
  };
  const cancel = onExit(() => {
    while (!steps.next().done) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    detach();
  });
  const stop = async (): Promise<void> => {
    while (!steps.next().done) await sleep(PAUSE_MS);
    cancel();
    detach();
  };
  return { child, stop };
}
