// People are shown a started server's URLs as paths: its address is gone when they read the report.
import type { Report } from "../model/report.js";
import { ELLIPSIS } from "../shared/text.js";

export function withServerPaths(report: Report): Report {
  if (!report.servers?.length) return report;
  const ports = report.servers.map((origin) => new URL(origin).port).join("|");
  const origin = new RegExp(String.raw`https?://(?:localhost|127\.0\.0\.1|\[::1\]):(?:${ports})(?!\d)(/|\b)`, "g");
  // Where the address itself is the fault, it must be seen.
  const isKept = (holder: object, key: string): boolean =>
    key !== "source" && "message" in holder && "rule" in holder && holder.rule === "loc-dev-host";
  const convert = (value: unknown, key = ""): unknown => {
    // Bare, a path in the XML would look like a relative URL.
    if (typeof value === "string") return value.replace(origin, /excerpt|fix/.test(key) ? `${ELLIPSIS}$1` : "/");
    if (Array.isArray(value)) return value.map((item) => convert(item));
    if (!value || typeof value !== "object") return value;
    return Object.fromEntries(
      Object.entries(value).map(([name, field]) => [name, isKept(value, name) ? field : convert(field, name)]),
    );
  };
  return convert(report) as Report;
}
