import { describe, expect, test } from "vitest";
import { RULES } from "../../src/rules/index.js";
import { nameOf } from "./case-name.js";
import { CASES } from "./cases.js";
import { normalise, runCase } from "./table.js";

const named = (cases) => cases.map(normalise).map((given) => [nameOf(given), given]);

test("every table belongs to a rule", () => {
  expect(Object.keys(CASES).sort()).toEqual(RULES.map(({ id }) => id).sort());
});

describe.each(RULES)("$id", ({ id, title, severity }) => {
  const { valid = [], invalid = [] } = CASES[id] ?? {};

  test("has a title, and cases of both kinds", () => {
    expect([title, valid, invalid].map(({ length }) => length > 0)).toEqual([true, true, true]);
  });

  test.each(named(valid))("accepts %s", async (_, given) => {
    const { rules, error } = await runCase(given);
    expect(error).toBeUndefined();
    expect(rules.filter((rule) => !given.also?.includes(rule))).toEqual([]);
  });

  test.each(named(invalid))("reports %s", async (_, given) => {
    const { count = 1, also = [], says } = given;
    const { rules, findings } = await runCase(given);
    expect(rules.sort()).toEqual([id, ...also].sort());
    const own = findings.filter(({ rule }) => rule === id);
    expect(own).toHaveLength(count);
    expect(own[0].severity).toBe(severity);
    if (says) expect(own[0].message).toMatch(says);
    expect(own[0].message.replace(/127\.0\.0\.1:\d+/g, "HOST")).toMatchSnapshot();
    for (const key of ["fix", "source", "line", "column", "article"])
      if (key in given) expect(own[0][key], key).toBe(given[key]);
  });
});
