// Times whole processes, taking turns so that a change in the machine's load falls on all alike.
import { deepEqual } from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";

export type Facts = Record<string, unknown>;

export interface Job {
  argv: string[];
  cwd?: string;
  env?: Record<string, string>;
  /** Runs before each turn, off the clock. */
  prepare?: () => void;
  /** What shows that the work was done: `exit`, and any of the facts that `read` gives. */
  expected: Facts;
  read?: (stdout: string, stderr: string) => Facts;
}

export interface Measurement {
  milliseconds: number;
  megabytes: number;
  facts: Facts;
}

async function runOnce({ argv, cwd, env, prepare, expected, read }: Job): Promise<Measurement> {
  prepare?.();
  const started = performance.now();
  // A bare environment, since NODE_EXTRA_CA_CERTS alone would slow every start of Node and flatter the ratios.
  const child = spawn("time", ["-q", "-f", "\n%M", ...argv], { cwd, env: { PATH: process.env.PATH, ...env } });
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  const milliseconds = performance.now() - started;
  const facts: Facts = { exit: child.exitCode, ...read?.(stdout, stderr) };
  const found = Object.fromEntries(Object.keys(expected).map((name) => [name, facts[name]]));
  const failure = `${argv.join(" ")} should give ${JSON.stringify(expected)}, not ${JSON.stringify(facts)}\n${stderr}`;
  deepEqual(found, expected, new Error(failure));
  return { milliseconds, megabytes: Number(stderr.trim().split("\n").at(-1)) / 1024, facts };
}

/** The median turn of each job, with the greatest memory of all its turns. */
export async function measure<Name extends string>(
  jobs: Record<Name, Job>,
  rounds: number,
): Promise<Record<Name, Measurement>> {
  const all = Object.entries<Job>(jobs).map(([name, job]) => ({ name, job, turns: [] as Measurement[] }));
  for (let round = 0; round < rounds; round++) for (const { job, turns } of all) turns.push(await runOnce(job));
  const summaries = all.map(({ name, turns }) => {
    const median = turns.sort((a, b) => a.milliseconds - b.milliseconds)[rounds >> 1];
    return [name, { ...median, megabytes: Math.max(...turns.map(({ megabytes }) => megabytes)) }];
  });
  return Object.fromEntries(summaries) as Record<Name, Measurement>;
}
