/**
 * Up to `count` items: half from the start, and half spread over the rest, to its end. `weight` is how many items each
 * stands for.
 */
export function sampleOf<T>(items: readonly T[], count: number): { item: T; weight: number }[] {
  const taken = Math.min(count, items.length);
  const first = Math.ceil(taken / 2);
  const step = (items.length - first) / (taken - first);
  return Array.from({ length: taken }, (_, index) =>
    index < first
      ? { item: items[index] as T, weight: 1 }
      : { item: items[first + Math.round((index - first + 1) * step) - 1] as T, weight: step },
  );
}
