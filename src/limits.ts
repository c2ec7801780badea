// Every bound on input and output. docs/limits.md gives the reason for each.
const MIB = 2 ** 20;

export const LIMITS = {
  fileBytes: 50 * MIB,
  entries: 50_000,
  articles: 1_000,
  depth: 64,
  attributes: 256,
  elements: 1_250_000,
  valueLength: 10_000_000,
  faults: 300_000,
  runBytes: 512 * MIB,
  listedSitemaps: 500_000,
  fetches: 500,
  otherFetches: 100,
  unansweredFetches: 8,
  parallelRequests: 4,
  redirects: 10,
  retryAfterSeconds: 20,
  waitSeconds: 3600,
  pages: 1_000,
  pageBytes: 5 * MIB,
  robotsBytes: 500 * 1024,
  robotsSeconds: 10,
  findingsPerCause: 1_000,
  causesPerRule: 50,
  shownLength: 120,
} as const;
