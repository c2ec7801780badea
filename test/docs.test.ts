import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { GENERATED } from "../scripts/generated.js";

test.each(Object.keys(GENERATED))("%s agrees with the table of options (npm run docs)", (path) => {
  expect(readFileSync(path, "utf8")).toBe(GENERATED[path]);
});
