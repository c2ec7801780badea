// Limits how many requests one origin gets at a time, and stops asking an origin that keeps failing.
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Failure } from "../../model/deployment.js";
import { LIMITS } from "../../shared/limits.js";

/** A 429 or 503 halves the slots. Ten answers add one again, so a short overload does not slow the whole run. */
const SLOTS_PER_ANSWER = 0.1;

/** One request with all its retries. `answersBefore` is how many answers the origin had given when it started. */
interface Task {
  startedAt: number;
  answersBefore: number;
}

export class OriginQueue {
  private readonly waiting: (() => void)[] = [];
  private readonly ended = new AbortController();
  private slots: number = LIMITS.parallelRequests;
  private running = 0;
  private answers = 0;
  private failedInARow = 0;
  private failingForMs = 0;
  private lastFailedAt = 0;
  private finalFailure: Failure | undefined;

  constructor() {
    setMaxListeners(0, this.ended.signal);
  }

  /** Runs `request` when a slot is free. After `giveUp`, returns that failure instead. */
  async run<T>(request: (task: Task) => Promise<T>): Promise<T | { failure: Failure }> {
    await this.waitForSlot("push");
    try {
      if (this.finalFailure) return { failure: this.finalFailure };
      return await request({ startedAt: Date.now(), answersBefore: this.answers });
    } finally {
      this.running--;
      this.startWaiting();
    }
  }

  /** Waits, and returns whether to retry. The request queues again, at the front, as there may be fewer slots now. */
  async pause(milliseconds: number): Promise<boolean> {
    await sleep(milliseconds, undefined, { signal: this.ended.signal }).catch(() => undefined);
    this.running--;
    await this.waitForSlot("unshift");
    return !this.finalFailure;
  }

  recordAnswer(): void {
    this.answers++;
    this.failedInARow = this.failingForMs = 0;
    this.slots = Math.min(this.slots + SLOTS_PER_ANSWER, LIMITS.parallelRequests);
  }

  recordFailure(task: Task, failure: Failure, isLastTry: boolean): void {
    if (failure.status === 429 || failure.status === 503) this.slots = Math.max(1, this.slots / 2);
    // Because of retries, broken pages all fail at the end, which looks like a broken server.
    // So a failure counts only if no other request was answered in the meantime.
    if (this.answers > task.answersBefore) return;
    const now = Date.now();
    this.failingForMs += now - Math.max(task.startedAt, this.lastFailedAt);
    this.lastFailedAt = now;
    if (isLastTry) this.failedInARow++;
    if (this.failedInARow >= LIMITS.unansweredFetches || this.failingForMs >= LIMITS.refusingSeconds * 1000)
      this.giveUp(failure);
  }

  giveUp(failure: Failure): void {
    this.finalFailure ??= failure;
    this.ended.abort();
    this.startWaiting();
  }

  private waitForSlot(end: "push" | "unshift"): Promise<void> {
    return new Promise((resolve) => {
      this.waiting[end](resolve);
      this.startWaiting();
    });
  }

  private startWaiting(): void {
    while (this.waiting.length && (this.finalFailure || this.running + 1 <= this.slots)) {
      this.running++;
      this.waiting.shift()?.();
    }
  }
}
