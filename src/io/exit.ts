// Cleans up on every way out of the process.
import { spawn } from "node:child_process";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Runs `cleanUp` if the process exits or gets a signal, the latest added first. Returns a function that cancels this. */
export function onExit(cleanUp: () => void): () => void {
  const cancel = (): void => {
    process.off("exit", cleanUp);
    for (const signal of SIGNALS) process.off(signal, onSignal);
  };
  // This handler runs first and removes itself, so a program that uses the library handles the signal as usual.
  const onSignal = (signal: NodeJS.Signals): void => {
    cleanUp();
    cancel();
    if (!process.listenerCount(signal)) process.kill(process.pid, process.platform === "win32" ? "SIGTERM" : signal);
  };
  process.prependListener("exit", cleanUp);
  for (const signal of SIGNALS) process.prependListener(signal, onSignal);
  return cancel;
}

/**
 * No handler runs on SIGKILL. So a shell waits until this process is gone, and then runs `script` with `value` as `$0`.
 * Returns a function that cancels this.
 */
export function onKill(script: string, value: string): () => void {
  if (process.platform === "win32") return () => undefined;
  const shell = spawn("/bin/sh", ["-c", `read -r _; ${script}`, value], {
    cwd: "/",
    env: { PATH: process.env.PATH },
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  shell.on("error", () => undefined).unref();
  return () => void shell.kill("SIGKILL");
}
