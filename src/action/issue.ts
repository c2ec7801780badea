// Keeps one issue open while the check does not pass.
import { context } from "@actions/github";
import type { Report } from "../model/report.js";
import { code } from "../report/escape.js";
import { findOwn, markerOf, type Octokit } from "./github.js";

/** Names each problem by its rule and element. Counts and ages are left out, because they change with every run. */
function causesOf({ result, causes }: Report): string[] {
  const important = causes.filter(({ known, severity }) => !known && severity !== "notice");
  const names =
    result === "error"
      ? ["no-verdict"]
      : important.map(({ rule, element }) => `${rule}/${encodeURIComponent(element)}`);
  return names.sort().slice(0, 20);
}

/** A hidden line in the issue, which lists the causes that people have already been notified of. */
const causesLine = (causes: string[]): string => `<!-- causes: ${causes.join(" ")} -->`;

const causesIn = (text: string): string[] => /^<!-- causes: (.*) -->/m.exec(text)?.[1]?.split(" ") ?? [];

export async function updateIssue(octokit: Octokit, report: Report, key: string, markdown: string): Promise<void> {
  const { issues } = octokit.rest;
  const hasPassed = report.result === "pass";
  const causes = hasPassed ? [] : causesOf(report);
  const title = `The news sitemap check does not pass${key && ` (${key})`}`;
  const open = await octokit.paginate(issues.listForRepo, { ...context.repo, state: "open", per_page: 100 });
  const body = `${markerOf(key)}\n${hasPassed ? "" : `${causesLine(causes)}\n`}${markdown}`;
  const withoutPulls = open.filter((issue) => !issue.pull_request);
  const own = await findOwn(octokit, key, withoutPulls);
  if (!own && !hasPassed) await issues.create({ ...context.repo, title, body });
  if (!own || own.body?.trim() === body.trim()) return;

  const issue = { ...context.repo, issue_number: own.number };
  const announced = causesIn(own.body ?? "");
  const added = causes.filter((cause) => !announced.includes(cause));
  // A new cause gets a comment, because an edit notifies nobody. The cause is recorded only after that, so that
  // the next run tries again if GitHub refused the comment.
  if (added.length) {
    const stillAnnounced = causesLine(causes.filter((cause) => announced.includes(cause)));
    await issues.update({ ...issue, body: body.replace(causesLine(causes), () => stillAnnounced) });
    const rules = [...new Set(added.map((cause) => code(cause.replace(/\/.*/, ""))))].join(", ");
    await issues.createComment({ ...issue, body: `New since the last run: ${rules}. The description is up to date.` });
  }
  const closing = hasPassed ? ({ state: "closed", state_reason: "completed" } as const) : {};
  await issues.update({ ...issue, body, ...closing });
}
