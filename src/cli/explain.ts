import { unknownRule } from "../config/values.js";
import { RULE_ENTRIES } from "../report/rule-entries.static.js";
import { GateError } from "../shared/errors.js";
import { say } from "../shared/message.js";

export function explain(id: string): string {
  if (!Object.hasOwn(RULE_ENTRIES, id))
    throw new GateError(say`--explain ${unknownRule(id, Object.keys(RULE_ENTRIES))}.`);
  return `${RULE_ENTRIES[id] ?? ""}\n`;
}
