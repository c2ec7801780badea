// The linter keeps folders in order. This keeps the files within them out of circles.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

test("no import runs in a circle, types included", () => {
  const files = readdirSync("src", { recursive: true }).filter((name) => name.endsWith(".ts"));
  const importsOf = (file) =>
    [...readFileSync(join("src", file), "utf8").matchAll(/(?:from |import\()"(\.[^"]+)\.js"/g)].map(([, path]) =>
      join(dirname(file), `${path}.ts`),
    );
  const left = new Map(files.map((file) => [file, importsOf(file)]));
  for (let size; size !== left.size;) {
    size = left.size;
    for (const [file, imports] of left) if (!imports.some((each) => left.has(each))) left.delete(file);
  }
  expect(files.length).toBeGreaterThan(50);
  expect([...left.keys()]).toEqual([]);
});
