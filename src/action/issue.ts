// Keeps one issue open while the check does not pass.
import { context } from "@actions/github";
import type { Report } from "../model/report.js";
import { code } from "../report/escape.js";
import { keepOne, type Octokit } from "./github.js";

/** Hidden in the issue, to tell a new problem from one that goes on. Counts and ages change with every run. */
function causesLine({ result, causes }: Report): string {
  const loud = causes.filter(({ known, severity }) => !known && severity !== "notice");
  const names =
    result === "error" ? ["no-verdict"] : loud.map(({ rule, element }) => `${rule}/${encodeURIComponent(element)}`);
  return `<!-- causes: ${names.sort().slice(0, 20).join(" ")} -->`;
}

const causesIn = (text: string): string[] => /^<!-- causes: (.*) -->/m.exec(text)?.[1]?.split(" ") ?? [];

export async function keepIssue(octokit: Octokit, report: Report, key: string, markdown: string): Promise<void> {
  const { issues } = octokit.rest;
  const hasPassed = report.result === "pass";
  const title = `The news sitemap check does not pass${key && ` (${key})`}`;
  const open = await octokit.paginate(issues.listForRepo, { ...context.repo, state: "open", per_page: 100 });
  await keepOne(octokit, {
    key,
    markdown: `${hasPassed ? "" : `${causesLine(report)}\n`}${markdown}`,
    all: open.filter((issue) => !issue.pull_request),
    create: hasPassed ? undefined : (body) => issues.create({ ...context.repo, title, body }),
    async update({ number: issue_number, body: before }, body) {
      const closing = hasPassed ? ({ state: "closed", state_reason: "completed" } as const) : {};
      await issues.update({ ...context.repo, issue_number, body, ...closing });
      // An edit notifies nobody, and a comment does.
      const added = causesIn(body).filter((cause) => !causesIn(before ?? "").includes(cause));
      const rules = [...new Set(added.map((cause) => code(cause.replace(/\/.*/, ""))))].join(", ");
      if (rules)
        await issues.createComment({
          ...context.repo,
          issue_number,
          body: `New since the last run: ${rules}. The description is up to date.`,
        });
    },
  });
}
