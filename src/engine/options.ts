// From what the user gave, and the file of options, to the settings of a run.
import { realpathSync } from "node:fs";
import type { Settings } from "../config/options.js";
import { type Given, type Parsed, parseOptions } from "../config/parse.js";
import { RULES } from "../rules/index.js";
import { GateError, messageOf } from "../shared/errors.js";
import { secretsOf } from "../shared/secrets.js";
import { findConfigFile, staysInWorkspace } from "../sources/config-file.js";

/** Without a workspace, only a file that is named is read. */
export async function readOptions(given: Given, workspace: string | undefined): Promise<Parsed> {
  const facts = { ruleIds: RULES.map(({ id }) => id), now: Date.now() };
  const alone = parseOptions(given, {}, facts);
  const { config } = alone.settings;
  if (alone.refusal ?? (workspace ?? config) === undefined) return alone;
  try {
    const root = realpathSync.native(workspace ?? ".");
    const file = findConfigFile(config, root);
    if (!file) return alone;
    const { readConfigFile } = await import("../config/file.js");
    return parseOptions(
      given,
      readConfigFile(file, facts.ruleIds, (target) => staysInWorkspace(target, root)),
      facts,
    );
  } catch (error) {
    return {
      ...alone,
      refusal: error instanceof GateError ? error : new GateError(`The options cannot be read: ${messageOf(error)}.`),
    };
  }
}

export const secretsIn = ({ headers, sitemaps, baseline = "", "search-console-token": token }: Settings): string[] =>
  secretsOf({ headers, urls: [...sitemaps, baseline], tokens: token ? [token] : [] });
