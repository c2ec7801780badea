import { expect, test } from "vitest";
import { toMarkdown } from "../src/report/escape.js";
import { list, plainText, quote, say } from "../src/shared/message.js";
import { maskAll } from "../src/shared/secrets.js";

test("a message is the same sentence as text and as Markdown", () => {
  const message = say`It has ${2} names: ${list([quote('a "b"'), quote("c"), quote("@d")], " or ")}.`;
  expect(plainText(message)).toBe(String.raw`It has 2 names: "a \"b\"", "c" or "@d".`);
  expect(toMarkdown(message)).toBe('It has 2 names: `a "b"`, `c` or `@d`.');
});

test("a quotation mark among the words does not move a quoted value out of its code span", () => {
  expect(toMarkdown(say`${'5"'} is ${quote("plain words")}${quote("@team")}`)).toBe('5`"` is `plain words` `@team`');
});

test("secrets are masked in words and in quoted values, which stay apart", () => {
  const message = say`Sent ${"s3cr3t-value"} to ${quote("a?key=s3cr3t-value")}.`;
  expect(toMarkdown(maskAll(message, ["s3cr3t-value"]))).toBe("Sent `***` to `a?key=***`.");
});
