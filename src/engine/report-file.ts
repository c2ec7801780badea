import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { codeOf, GateError } from "../shared/errors.js";
import { renderJson } from "../report/json.js";
import type { Report } from "../model/report.js";
import { quotePath } from "../shared/text.js";

export function saveReport(report: Report, workspace: string, path: string): void {
  const file = resolve(workspace, path);
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, renderJson(report));
  } catch (error) {
    throw new GateError(`The "report-file" ${quotePath(path)} cannot be written: ${codeOf(error)}.`);
  }
}
