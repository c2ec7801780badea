// Keeps one issue open while the check does not pass.
import { context } from "@actions/github";
import type { Report } from "../model/report.js";
import { code } from "../report/escape.js";
import { keepOne, type Octokit } from "./github.js";

/** What tells a new problem from one that goes on. Counts and ages change with every run. */
function causesOf({ result, causes }: Report): string[] {
  const loud = causes.filter(({ known, severity }) => !known && severity !== "notice");
  const names =
    result === "error" ? ["no-verdict"] : loud.map(({ rule, element }) => `${rule}/${encodeURIComponent(element)}`);
  return names.sort().slice(0, 20);
}

/** Hidden in the issue: the causes that people have been told of. */
const causesLine = (causes: string[]): string => `<!-- causes: ${causes.join(" ")} -->`;

const causesIn = (text: string): string[] => /^<!-- causes: (.*) -->/m.exec(text)?.[1]?.split(" ") ?? [];

export async function keepIssue(octokit: Octokit, report: Report, key: string, markdown: string): Promise<void> {
  const { issues } = octokit.rest;
  const hasPassed = report.result === "pass";
  const causes = hasPassed ? [] : causesOf(report);
  const title = `The news sitemap check does not pass${key && ` (${key})`}`;
  const open = await octokit.paginate(issues.listForRepo, { ...context.repo, state: "open", per_page: 100 });
  await keepOne(octokit, {
    key,
    markdown: `${hasPassed ? "" : `${causesLine(causes)}\n`}${markdown}`,
    all: open.filter((issue) => !issue.pull_request),
    create: hasPassed ? undefined : (body) => issues.create({ ...context.repo, title, body }),
    async update({ number: issue_number, body: before }, body) {
      const issue = { ...context.repo, issue_number };
      const told = causesIn(before ?? "");
      const added = causes.filter((cause) => !told.includes(cause));
      // An edit notifies nobody, and a comment does. A cause is recorded only after its comment, so that the next run
      // makes up for one that GitHub refused.
      if (added.length) {
        const stillTold = causesLine(causes.filter((cause) => told.includes(cause)));
        await issues.update({ ...issue, body: body.replace(causesLine(causes), () => stillTold) });
        const rules = [...new Set(added.map((cause) => code(cause.replace(/\/.*/, ""))))].join(", ");
        await issues.createComment({
          ...issue,
          body: `New since the last run: ${rules}. The description is up to date.`,
        });
      }
      const closing = hasPassed ? ({ state: "closed", state_reason: "completed" } as const) : {};
      await issues.update({ ...issue, body, ...closing });
    },
  });
}
