// Times whole processes, taking turns so that a change in the machine's load falls on all alike.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

export interface Job {
  argv: string[];
  env?: Record<string, string>;
}

export interface Measurement {
  milliseconds: number;
  megabytes: number;
}

function runOnce({ argv, env }: Job, scratch: string): Measurement {
  const usage = join(scratch, "usage");
  const started = performance.now();
  // A bare environment, since NODE_EXTRA_CA_CERTS alone would slow every start of Node and flatter the ratios.
  const { status, error, stderr } = spawnSync("time", ["-q", "-f", "%M", "-o", usage, ...argv], {
    env: { PATH: process.env.PATH, ...env },
    encoding: "utf8",
  });
  const milliseconds = performance.now() - started;
  // 1 is the gate's verdict on a broken file, and anything on stderr is not.
  if (error ?? (status !== 0 && (status !== 1 || stderr)))
    throw new Error(`${argv.join(" ")} failed: ${error?.message ?? stderr}`);
  return { milliseconds, megabytes: Number(readFileSync(usage, "utf8")) / 1024 };
}

/** The median time and the greatest memory of each job, after one round to warm the file cache. */
export function measure<Name extends string>(
  jobs: Record<Name, Job>,
  rounds: number,
  scratch: string,
): Record<Name, Measurement> {
  const entries = Object.entries<Job>(jobs);
  const [, ...results] = Array.from({ length: rounds + 1 }, () => entries.map(([, job]) => runOnce(job, scratch)));
  const summaries = entries.map(([name], index) => {
    const own = results.flatMap((round) => round[index] ?? []).sort((a, b) => a.milliseconds - b.milliseconds);
    return [
      name,
      {
        milliseconds: own[own.length >> 1]?.milliseconds,
        megabytes: Math.max(...own.map(({ megabytes }) => megabytes)),
      },
    ];
  });
  return Object.fromEntries(summaries) as Record<Name, Measurement>;
}
