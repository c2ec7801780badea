// Combines the user's options with those of the configuration file.
import { realpathSync } from "node:fs";
import { pagesToRead, type Settings } from "../config/options.js";
import { type Given, type Parsed, parseOptions } from "../config/parse.js";
import { RULES } from "../rules/index.js";
import { GateError, messageOf } from "../shared/errors.js";
import { isDevelopmentOrigin } from "../shared/hosts.js";
import { secretsOf } from "../shared/secrets.js";
import { findConfigFile, staysInWorkspace } from "../io/config-file.js";

const LEVELS = ["off", "notice", "warning", "error"];

/** The settings by which the configuration file makes the check less strict, as `name: value`. */
function findLoosened(settings: Settings, without: Settings): string[] {
  const lowered = RULES.flatMap(({ id, severity }) => {
    const [level, usual] = [settings.rules.get(id) ?? severity, without.rules.get(id) ?? severity];
    return LEVELS.indexOf(level) < LEVELS.indexOf(usual) ? `${id}: ${level}` : [];
  });
  const changed = (name: keyof Settings, items: unknown[]): string[] =>
    JSON.stringify(settings[name]) === JSON.stringify(without[name])
      ? []
      : items.map((item) => `${name}: ${String(item)}`);
  const pages = pagesToRead(settings);
  return [
    ...changed("fail-on", settings["fail-on"] === "never" ? ["never"] : []),
    ...lowered,
    ...changed(
      "ignore",
      settings.ignore.map((pair) => pair.join(" ")),
    ),
    ...changed("exclude", settings.exclude),
    ...changed("sitemaps", settings.sitemaps),
    ...changed("site", settings.site.filter(isDevelopmentOrigin)),
    ...changed("check-articles", pages < pagesToRead(without) ? [pages] : []),
  ];
}

/** Without a workspace, only a file that is named is read. */
export async function readOptions(given: Given, workspace: string | undefined): Promise<Parsed> {
  const facts = { ruleIds: RULES.map(({ id }) => id), now: Date.now() };
  const withoutFile = parseOptions(given, {}, facts);
  const { config } = withoutFile.settings;
  if (withoutFile.refusal ?? (workspace ?? config) === undefined) return withoutFile;
  try {
    const root = realpathSync.native(workspace ?? ".");
    const file = findConfigFile(config, root);
    if (!file) return withoutFile;
    const { readConfigFile } = await import("../config/file.js");
    const values = readConfigFile(file, facts.ruleIds, (target) => staysInWorkspace(target, root));
    const { settings, refusal } = parseOptions(given, values, facts);
    const configFile = { source: file.source, loosened: findLoosened(settings, withoutFile.settings) };
    return { settings: { ...settings, configFile }, refusal };
  } catch (error) {
    return {
      ...withoutFile,
      refusal: error instanceof GateError ? error : new GateError(`The options cannot be read: ${messageOf(error)}.`),
    };
  }
}

export const secretsIn = ({ headers, sitemaps, baseline = "", "search-console-token": token }: Settings): string[] =>
  secretsOf({ headers, urls: [...sitemaps, baseline], tokens: token ? [token] : [] });
