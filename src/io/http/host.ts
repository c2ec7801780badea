// One origin's queue: how many requests it gets at a time, and when it is given up on.
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Failure } from "../../model/deployment.js";
import { LIMITS } from "../../shared/limits.js";

/** Ten answers win back one place, so a passing 503 does not slow the whole run. */
const RECOVERY = 0.1;

/** A request's time outside the queue, with all its tries. */
export interface Turn {
  began: number;
  answersBefore: number;
}

export class Host {
  private readonly waiting: (() => void)[] = [];
  private readonly ended = new AbortController();
  private places: number = LIMITS.parallelRequests;
  private taken = 0;
  private answers = 0;
  private failedInARow = 0;
  private refusedFor = 0;
  private lastRefusedAt = 0;
  private lastFailure: Failure | undefined;

  constructor() {
    setMaxListeners(0, this.ended.signal);
  }

  /** Runs `ask` when there is room for it, unless the host has been given up on by then. */
  async inTurn<T>(ask: (turn: Turn) => Promise<T>): Promise<T | { failure: Failure }> {
    await this.queue("push");
    try {
      if (this.lastFailure) return { failure: { ...this.lastFailure, wasNotAsked: true } };
      return await ask({ began: Date.now(), answersBefore: this.answers });
    } finally {
      this.taken--;
      this.admit();
    }
  }

  /** Whether to try again. The request keeps its place while it pauses, and queues first in case places were cut. */
  async pause(milliseconds: number): Promise<boolean> {
    await sleep(milliseconds, undefined, { signal: this.ended.signal }).catch(() => undefined);
    this.taken--;
    await this.queue("unshift");
    return !this.lastFailure;
  }

  answered(): void {
    this.answers++;
    this.failedInARow = this.refusedFor = 0;
    this.places = Math.min(this.places + RECOVERY, LIMITS.parallelRequests);
  }

  refused(turn: Turn, failure: Failure, isLastTry: boolean): void {
    if (failure.status === 429 || failure.status === 503) this.places = Math.max(1, this.places / 2);
    // Retries make broken pages finish last and together. If others were answered meanwhile, the host is not at fault.
    if (this.answers > turn.answersBefore) return;
    const now = Date.now();
    this.refusedFor += now - Math.max(turn.began, this.lastRefusedAt);
    this.lastRefusedAt = now;
    if (isLastTry) this.failedInARow++;
    if (this.failedInARow >= LIMITS.unansweredFetches || this.refusedFor >= LIMITS.refusingSeconds * 1000)
      this.giveUp(failure);
  }

  giveUp(failure: Failure): void {
    this.lastFailure ??= failure;
    this.ended.abort();
    this.admit();
  }

  private queue(end: "push" | "unshift"): Promise<void> {
    return new Promise((resolve) => {
      this.waiting[end](resolve);
      this.admit();
    });
  }

  private admit(): void {
    while (this.waiting.length && (this.lastFailure || this.taken + 1 <= this.places)) {
      this.taken++;
      this.waiting.shift()?.();
    }
  }
}
