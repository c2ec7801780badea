// The one table of options. The Action's inputs, the command's flags, --help, action.yml and the docs come from it.
import type { Report } from "../model/report.js";
import { LIMITS } from "../shared/limits.js";
import {
  anyText,
  choice,
  count,
  ruleAndGlob,
  header,
  host,
  hours,
  instant,
  type Item,
  origin,
  ruleSetting,
  seconds,
} from "./values.js";

export interface Option<T = unknown> {
  description: string;
  /** Stands for the value in --help. */
  placeholder: string;
  /** One item a line in the Action, a repeated flag in the command. */
  isList?: true;
  default?: string;
  /** A flag that takes no value. */
  isSwitch?: true;
  /** Set if only the Action or only the command has the option. */
  only?: "action" | "command";
  form?: Item<T>["form"];
  /** Turns the given strings, which may be none, into the option's value. */
  read: (values: string[]) => T;
}

type Details = Pick<Option, "description" | "placeholder" | "only">;

const list = <T>({ read }: Item<T>, details: Details): Option<T[]> => ({
  ...details,
  isList: true,
  read: (values) => values.map(read),
});

/** If a flag that takes one value is repeated, the last one wins. */
const optional = <T>({ read, form }: Item<T>, details: Details): Option<T | undefined> => ({
  ...details,
  form,
  read: (values) => values.slice(-1).map(read)[0],
});

const single = <T>({ read, form }: Item<T>, fallback: string, details: Details): Option<T> => ({
  ...details,
  default: fallback,
  form,
  read: (values) => read(values.at(-1) ?? fallback),
});

export const OPTIONS = {
  sitemaps: list(anyText, {
    placeholder: "SITEMAP",
    description: "Files, folders, globs, sitemap URLs or site URLs to check. Without any, the workspace is searched.",
  }),
  exclude: list(anyText, {
    placeholder: "GLOB",
    description: "Globs to leave out of a search, relative to the workspace.",
  }),
  site: list(origin, {
    placeholder: "ORIGIN",
    description: "Your site's public address, which each `<loc>` must use, such as `https://www.example.com`.",
  }),
  "publication-name": list(anyText, {
    placeholder: "NAME",
    description: "The exact names allowed in `<news:name>`.",
  }),
  "min-articles": single(count(), "0", {
    placeholder: "N",
    description: "Fewer articles than this, over all sitemaps, is an error.",
  }),
  rules: {
    isList: true,
    placeholder: "ID=LEVEL",
    description:
      "A rule's severity, as `rule-id: level` or `rule-id=level`. The levels are `off`, `notice`, `warning` and `error`.",
    read: (values) => new Map(values.map(ruleSetting)),
  },
  "fail-on": single(choice("error", "warning", "never"), "error", {
    placeholder: "LEVEL",
    description: "The lowest severity that fails the check: `error`, `warning` or `never`.",
  }),
  now: optional(instant, {
    placeholder: "INSTANT",
    description: "Judge dates as if it were this time, such as `2026-03-10T12:00:00Z`.",
  }),
  headers: list(header, {
    placeholder: "HEADER",
    description:
      "A request header, as `Name: value`. It goes only to the origin of a URL in `sitemaps`, or to the started server. A value of 8 or more characters is masked in all output, except in standard headers that hold no secret, such as `User-Agent`. In a workflow, take it from `secrets`: the runner prints inputs before the gate starts.",
  }),
  "allow-hosts": list(host, {
    placeholder: "HOST",
    description: "Another `host` or `host:port` that links and redirects may lead to.",
  }),
  timeout: single(seconds(0.1), "30", {
    placeholder: "SECONDS",
    description: "Seconds for one request, its body included.",
  }),
  wait: single(seconds(0), "0", {
    placeholder: "SECONDS",
    description:
      "Seconds to wait for a site that is still starting. The gate tries again, also after a 404, until robots.txt and the news sitemaps answer.",
  }),
  baseline: optional(anyText, {
    placeholder: "SITEMAP",
    description:
      "The version before the change: a folder, a file, a sitemap URL or a site URL. Faults that it has too do not block.",
  }),
  "check-articles": optional(count(LIMITS.pages), {
    placeholder: "N",
    description:
      "How many article pages to compare with the sitemap. The default is 20, if the site has pages. `0` reads none. If you give a number, every absent page is an error.",
  }),
  start: optional(anyText, {
    placeholder: "COMMAND",
    description:
      "A shell command that serves the site, with `PORT` set. The gate runs it, checks the server and stops it. An item of `sitemaps` that begins with `/` is then a path on it.",
  }),
  rehearse: optional(anyText, {
    placeholder: "COMMAND",
    description:
      "A shell command that builds or seeds the site. The gate runs it on a copy of the workspace with test articles, and checks that copy. It must never deploy, or touch a production database.",
  }),
  "max-age": optional(hours, {
    placeholder: "HOURS",
    description: "It is an error if the newest article is older than this many hours, or if there is none.",
  }),
  "search-console-token": optional(anyText, {
    placeholder: "TOKEN",
    description:
      "An OAuth access token with the `webmasters.readonly` scope. On production, the gate then asks Search Console about the sitemaps and the newest articles.",
  }),
  ignore: list(ruleAndGlob, {
    placeholder: "'ID GLOB'",
    description: "Turns a rule off for the articles or files that match a glob, as `rule-id GLOB`.",
  }),
  config: optional(anyText, {
    placeholder: "PATH",
    description: "A YAML file of options. Without it, `news-sitemap-gate.yml` or `.yaml` is read if it is there.",
  }),
  "report-file": list(anyText, {
    placeholder: "PATH",
    description:
      "A file for the report. `.sarif` gives SARIF, `.xml` JUnit, and any other ending JSON. Missing folders are created.",
  }),
  comment: single(choice("auto", "always", "never"), "auto", {
    only: "action",
    placeholder: "MODE",
    description:
      "When to comment on the pull request: `auto`, `always` or `never`. `auto` creates the comment only for errors or warnings, and always updates it.",
  }),
  "comment-key": single(anyText, "", {
    only: "action",
    placeholder: "KEY",
    description: "Give each job its own key, and each gets its own comment.",
  }),
  "commit-status": optional(anyText, {
    only: "action",
    placeholder: "NAME",
    description: "The name of a commit status to set on the commit that was checked. It needs `statuses: write`.",
  }),
  issue: single(choice("auto", "never"), "never", {
    only: "action",
    placeholder: "MODE",
    description:
      "`auto` keeps one issue open while the check does not pass. It works on scheduled runs, and on other runs of the default branch that concern no pull request. It needs `issues: write`.",
  }),
  "github-token": {
    ...optional(anyText, {
      only: "action",
      placeholder: "TOKEN",
      description: "The token for the comment, the status and the issue. The comment needs `pull-requests: write`.",
    }),
    default: "${{ github.token }}",
  },
  format: single(choice("text", "json", "markdown", "sarif", "junit"), "text", {
    only: "command",
    placeholder: "FORMAT",
    description: "The report to print: `text`, `json`, `markdown`, `sarif` or `junit`.",
  }),
  fix: {
    only: "command",
    isSwitch: true,
    placeholder: "",
    description: "Repair local sitemaps in place: write values in their right form, and prune stale articles.",
    read: (values) => values.includes("true"),
  } satisfies Option<boolean>,
} satisfies Record<string, Option>;

export type OptionName = keyof typeof OPTIONS;

export type Settings = { [Name in OptionName]: ReturnType<(typeof OPTIONS)[Name]["read"]> } & {
  now: number;
  /** The origins of `site` that may be fetched. Empty if they come from the file, which a pull request can edit. */
  fetchableSite: string[];
  /** The sitemaps are expected to hold the test articles. */
  isRehearsal: boolean;
  /** With `rehearse`: the content files that were copied as test articles. */
  models?: string[];
  /** One of them gives a time with no zone, so the site may read it in any. */
  modelsLackZone?: boolean;
  configFile?: Report["config"];
};

export const pagesToRead = (settings: Settings): number => settings["check-articles"] ?? 20;

export const ALL_OPTIONS = Object.entries(OPTIONS) as [OptionName, Option][];

export const optionsOf = (entryPoint: "action" | "command"): [OptionName, Option][] =>
  ALL_OPTIONS.filter(([, { only = entryPoint }]) => only === entryPoint);

export const LIBRARY_OPTIONS = ALL_OPTIONS.filter(([, { only }]) => !only).map(([name]) => name);

/** The options that the configuration file may set. None of them runs a command, writes a file or allows another host. */
export const FILE_OPTIONS: OptionName[] = [
  "sitemaps",
  "exclude",
  "site",
  "publication-name",
  "min-articles",
  "max-age",
  "rules",
  "ignore",
  "fail-on",
  "check-articles",
];
