// Prints a table of times, from which docs/performance.md takes its figures. Needs GNU time, git and xmllint. Arguments choose among PARTS.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { LIMITS } from "../../src/shared/limits.js";
import {
  LARGEST,
  ORIGIN,
  ROUTE,
  sitemap,
  spoiled,
  withBadDates,
  write,
  writeRepository,
  writeSitemaps,
} from "./inputs.js";
import { action, command, fails, library, libraryCheck, node, onWasm, passes, xmllint } from "./jobs.js";
import { type Facts, type Job, measure, type Measurement } from "./measure.js";
import { type Publisher, publisher, ROUND_TRIP } from "./publisher.js";

const time = (milliseconds: number): string => `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;

function row(work: string, { milliseconds, megabytes }: Measurement, comparison = ""): void {
  console.log(`| ${work} | ${time(milliseconds)} | ${megabytes.toFixed(0)} MB | ${comparison} |`);
}

/** A row for each job, compared with the first. */
async function rows(jobs: Record<string, Job>, rounds: number, peerName = Object.keys(jobs)[0]): Promise<void> {
  let peer: number | undefined;
  for (const [work, result] of Object.entries(await measure(jobs, rounds))) {
    row(work, result, peer ? `${(result.milliseconds / peer).toFixed(1)} × ${peerName}` : "");
    peer ??= result.milliseconds;
  }
}

const eachWay = (work: string, folder: string, articles: number): Record<string, Job> => ({
  [`${work}: command`]: command(folder, passes(articles)),
  [`${work}: WebAssembly`]: onWasm(command(folder, passes(articles))),
  [`${work}: Action`]: action(folder, articles),
});

/** Each full file has one more warning, for being full. */
const spoiledFacts = (files: number): Facts => ({ ...fails(files * 1000, files * 1000), warnings: files * 1001 });

/** Each is given an empty folder. */
const PARTS: Record<string, (folder: string) => Promise<void>> = {
  async small(folder) {
    writeSitemaps(folder, 1, 1000);
    await rows({ "`node -e 0`": node("-e", "0"), ...eachWay("1,000 articles", folder, 1000) }, 11);
  },
  async many(folder) {
    const files = writeSitemaps(folder, 50, 1000);
    await rows({ "`xmllint`": xmllint(files), ...eachWay("50 × 1,000 articles", folder, 50_000) }, 3);
  },
  async network(folder) {
    using site = await publisher();
    using before = await publisher();
    const archivesRead = ({ requests }: Publisher): number =>
      new Set(requests.splice(0).filter((path) => path.startsWith("/archive-"))).size;
    const visit = (expected: Facts, ...args: string[]): Job => {
      const job = command(folder, expected, "--site", ORIGIN, ...args);
      return {
        ...job,
        read: (...output) => ({ ...job.read?.(...output), archives: [site, before].map(archivesRead) }),
      };
    };
    // The index is one of these fetches.
    const most = LIMITS.otherFetches - 1;
    const jobs = {
      "A site with 2,000 archive sitemaps": visit({ ...fails(1000, 1), archives: [most, 0] }, site.origin),
      "The same, with a baseline": visit(
        { ...passes(1000), known: 2, archives: [most, most] },
        site.origin,
        "--baseline",
        before.origin,
      ),
      "100 article pages": visit(
        { ...fails(1000, 1), pages: 100 },
        `${site.origin}/news.xml`,
        "--check-articles",
        "100",
      ),
    };
    for (const [work, result] of Object.entries(await measure(jobs, 3)))
      row(work, result, `${(result.milliseconds / ROUND_TRIP).toFixed(0)} round trips of ${ROUND_TRIP} ms`);
  },
  async repository(folder) {
    writeRepository(folder);
    const named = (xml: string, expected: Facts, ...args: string[]): Job => ({
      ...command(folder, expected, ...args),
      prepare: () => write(folder, "out/news-sitemap.xml", xml),
    });
    const file = "out/news-sitemap.xml";
    const jobs = {
      "Among 100,000 files in git: a named sitemap": named(sitemap(1000), passes(1000), file),
      "There: a search that finds it": named(sitemap(1000), passes(1000)),
      "There: a search that finds only its generator": {
        ...command(folder, { exit: 2, generator: ROUTE }),
        prepare: () => {
          rmSync(join(folder, file));
        },
      },
      "There: tracing 1,000 faults to the template": named(
        sitemap(1000).replaceAll(">en<", ">english<"),
        { ...fails(1000, 1000), inTemplate: 1000 },
        file,
      ),
      "There: tracing 5 faults to content files": named(withBadDates(), { ...fails(1000, 5), inContent: 5 }, file),
    };
    await rows(jobs, 3, "a named sitemap");
  },
  async start(folder) {
    write(folder, "body", sitemap(1000));
    write(
      folder,
      "server.cjs",
      `require("node:http").createServer(({ url }, response) => {
        response.statusCode = url === "/news-sitemap.xml" ? 200 : 404;
        response.end(response.statusCode === 200 ? require("node:fs").readFileSync("body") : "");
      }).listen(process.env.PORT, "127.0.0.1");`,
    );
    const job = command(folder, passes(1000), "--start", `"${process.execPath}" server.cjs`);
    row("`start`: 1,000 articles from a bare Node server", (await measure({ job }, 5)).job);
  },
  async fix(folder) {
    const prepare = (): unknown => writeSitemaps(folder, 1, 1000, spoiled);
    const jobs = {
      "1,000 articles with 2,000 faults": { ...command(folder, spoiledFacts(1)), prepare },
      "The same, with `--fix`": { ...command(folder, { ...passes(1000), corrected: 2000 }, "--fix"), prepare },
    };
    await rows(jobs, 5, "the check alone");
  },
  async library(folder) {
    for (const articles of [3, 1000]) {
      const { job } = await measure({ job: library(write(folder, "news.xml", sitemap(articles)), articles) }, 3);
      const work = `\`checkSitemap\`, ${articles.toLocaleString("en")} articles: import and first call`;
      row(work, { ...job, milliseconds: Number(job.facts.cold) }, `Later calls: ${time(Number(job.facts.warm))}`);
    }
  },
  async largest(folder) {
    for (const [name, [make, articles, errors]] of Object.entries(LARGEST)) {
      write(folder, "news.xml", make());
      const job = libraryCheck(folder, errors ? fails(articles, errors) : passes(articles), { sitemaps: ["news.xml"] });
      const { usual, wasm } = await measure({ usual: job, wasm: onWasm(job) }, 1);
      row(`Near 50 MiB: ${name}${articles ? "" : " (refused)"}`, usual, `WebAssembly: ${time(wasm.milliseconds)}`);
    }
  },
  async limits(folder) {
    const files = Math.floor(LIMITS.runBytes / Buffer.byteLength(spoiled(sitemap(1000, 100_000)))) - 1;
    writeSitemaps(folder, files, 1000, spoiled);
    const work = `A run near its limits: ${files} × 1,000 articles, each broken 2 ways`;
    await rows({ [work]: libraryCheck(folder, spoiledFacts(files)) }, 1);
  },
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (!chosen.every((name) => Object.hasOwn(PARTS, name))) {
  console.error(`The parts are: ${Object.keys(PARTS).join(", ")}.`);
  process.exit(2);
}
console.log(
  `Node ${process.version}, ${process.platform} ${process.arch}, ${cpus().length} × ${cpus()[0]?.model ?? "unknown"}\n`,
);
console.log("| Work | Time | Peak memory | Compared |\n|---|--:|--:|---|");
for (const name of chosen) {
  const folder = mkdtempSync(join(tmpdir(), "gate-bench-"));
  try {
    await PARTS[name]?.(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
