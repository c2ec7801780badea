// Parses news-sitemap-gate.yml. A pull request can edit that file, so it may set only the options in FILE_OPTIONS.
import { isMap, isNode, isScalar, LineCounter, parseDocument } from "yaml";
import { GateError } from "../shared/errors.js";
import { type Message, quote, quotePath, say } from "../shared/message.js";
import { alternatives, misspellingOf } from "../shared/text.js";
import { FILE_OPTIONS, type Option, OPTIONS } from "./options.js";
import { type FileValues, problemWith, valuesOf } from "./parse.js";

function explainBadKey(key: string): Message {
  if (Object.hasOwn(OPTIONS, key))
    return say`${quote(key)} may not be set in a file that a pull request can edit. Pass it as an input or a flag.`;
  const meant = misspellingOf(key, FILE_OPTIONS);
  return say`${quote(key)} is unknown.${meant ? say` Did you mean ${quote(meant)}?` : ""} The file may set ${alternatives(FILE_OPTIONS)}.`;
}

/** `isInWorkspace` is called for each item of `sitemaps`, since the file may name nothing outside the workspace. */
export function readConfigFile(
  { source, text }: { source: string; text: string },
  ruleIds: string[],
  isInWorkspace: (target: string) => boolean,
): FileValues {
  const lineCounter = new LineCounter();
  // With this schema every value is a string or null, so that `off` is no boolean.
  const document = parseDocument(text, {
    schema: "failsafe",
    customTags: ["null"],
    logLevel: "error",
    lineCounter,
    prettyErrors: false,
  });
  const refuse = (offset: number, problem: Message): never => {
    throw new GateError(say`In ${quotePath(`${source}:${lineCounter.linePos(offset).line}`)}: ${problem}`);
  };
  const [error] = document.errors;
  if (error) refuse(error.pos[0], say`this is not valid YAML: ${quote(error.message)}.`);
  const { contents } = document;
  if (!contents || (isScalar(contents) && !contents.value)) return {};
  if (!isMap(contents)) return refuse(0, say`the file must hold options, as "name: value".`);

  const entries = contents.items.map(({ key, value }) => {
    const offset = isNode(key) ? key.range[0] : 0;
    const name = FILE_OPTIONS.find((each) => each === String(key)) ?? refuse(offset, explainBadKey(String(key)));
    let data: unknown;
    try {
      data = value?.toJS(document);
    } catch {
      refuse(offset, "its aliases cannot be resolved.");
    }
    const values = valuesOf(name, data);
    if (values.length > 1 && !(OPTIONS[name] as Option).isList) refuse(offset, say`${quote(name)} takes one value.`);
    const outside = name === "sitemaps" ? values.find((target) => !isInWorkspace(target)) : undefined;
    const problem = outside
      ? say`"sitemaps" may name only paths in the workspace here, not ${quotePath(outside)}.`
      : problemWith(name, values, ruleIds);
    return problem ? refuse(offset, problem) : [name, values];
  });
  return Object.fromEntries(entries) as FileValues;
}
