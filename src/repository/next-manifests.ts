// What the manifests of a Next.js build say about a URL. A pull request controls them, so nothing in them is trusted.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import * as v from "valibot";
import { statOf } from "../io/paths.js";
import type { NextRule } from "../model/doubt.js";
import { LIMITS } from "../shared/limits.js";
import { percentDecoded } from "../shared/paths.js";
import { escapeRegExp } from "../shared/text.js";
import { nextBuildIn } from "./next-build.js";

const listOf = <S extends v.GenericSchema>(item: S): v.OptionalSchema<v.ArraySchema<S, undefined>, never[]> =>
  v.optional(v.array(item), []);

const CONDITIONS = listOf(v.object({ type: v.string(), key: v.optional(v.string(), "") }));
const RULE = v.object({
  source: v.string(),
  destination: v.string(),
  regex: v.string(),
  internal: v.optional(v.boolean()),
  has: CONDITIONS,
  missing: CONDITIONS,
});
const RULES = listOf(RULE);
const LOCALE = v.object({ defaultLocale: v.string() });
const ROUTES = v.object({
  basePath: v.optional(v.pipe(v.string(), v.regex(/^(?:\/(?!\/)[^\\?#]*)?$/)), ""),
  caseSensitive: v.optional(v.boolean()),
  i18n: v.nullish(v.object({ ...LOCALE.entries, locales: v.array(v.string()), domains: v.nullish(v.array(LOCALE)) })),
  staticRoutes: v.optional(v.array(v.object({ page: v.string() }))),
  redirects: RULES,
  // Before Next.js 16, a plain list stands for `afterFiles`.
  rewrites: v.pipe(
    v.optional(v.unknown(), {}),
    v.transform((rewrites) => (Array.isArray(rewrites) ? { afterFiles: rewrites } : rewrites)),
    v.object({ beforeFiles: RULES, afterFiles: RULES, fallback: RULES }),
  ),
});
const MATCHERS = v.optional(v.array(v.object({ regexp: v.string() })), [{ regexp: "" }]);
const FUNCTIONS = v.optional(v.record(v.string(), v.object({ matchers: MATCHERS })), {});
const SETTINGS = v.object({ config: v.optional(v.object({ output: v.optional(v.string()) })) });

type Rule = v.InferOutput<typeof RULE>;
type Routes = v.InferOutput<typeof ROUTES>;

/** An absent manifest is an empty one. One that cannot be read throws. */
function readManifest<S extends v.GenericSchema>(build: string, name: string, schema: S): v.InferOutput<S> {
  const stats = statOf(join(build, name));
  if (stats && (!stats.isFile() || stats.size > LIMITS.fileBytes)) throw new Error(`${name} is no manifest.`);
  return v.parse(schema, stats ? JSON.parse(readFileSync(join(build, name), "utf8")) : {});
}

/** The `basePath`, such as "/daily", that Next.js built a package with. */
export function basePathIn(packageFolder: string): string | undefined {
  const build = nextBuildIn(packageFolder);
  try {
    return (build && readManifest(build, "routes-manifest.json", ROUTES).basePath) || undefined;
  } catch {
    return undefined;
  }
}

/** A sitemap of the build. */
interface NextFile {
  /** Its path below the base path, if the file is there. */
  readonly path: string | undefined;
  readonly isPrerendered: boolean;
  /** The whole path that robots.txt or an index lists it under. */
  readonly listedPath: string | undefined;
}

/** With `i18n`, Next.js puts the default locale into a path that has none, before it tries any rule. */
function formsOf(path: string, { basePath, i18n }: Routes): string[] {
  const below = path.slice(basePath.length);
  const lacksLocale = i18n && path.startsWith(basePath) && !i18n.locales.includes(below.split("/")[1] ?? "");
  const forms = lacksLocale
    ? [i18n, ...(i18n.domains ?? [])].map(({ defaultLocale }) => `${basePath}/${defaultLocale}${below}`)
    : [path];
  return [...forms, ...forms.map(percentDecoded)];
}

const dependsOnHost = ({ has, missing }: Rule): boolean =>
  [...has, ...missing].some(({ type, key }) => type === "host" || (type === "header" && /\bhost$/i.test(key)));

/** A destination that is all parameters, such as `/:path*`, fits every file and so says nothing about one. */
function leadsTo({ destination }: Rule, path: string, { basePath }: Routes): boolean {
  if (!destination.startsWith(`${basePath}/`)) return false;
  const below = destination.slice(basePath.length).replace(/^\/:nextInternalLocale|\/?[?#].*|\/$/gs, "");
  const fixed = below.split(/:\w+[*+]?/);
  return /[^/]/.test(fixed.join("")) && new RegExp(`^${fixed.map(escapeRegExp).join(".*")}$`).test(path);
}

/** Reads a build's manifests, and gives the function that finds the first rule in a file's way. */
function readRules(build: string): (file: NextFile) => NextRule | undefined {
  // An exported site has no server to apply them.
  if (readManifest(build, "required-server-files.json", SETTINGS).config?.output === "export") return () => undefined;
  const routes = readManifest(build, "routes-manifest.json", ROUTES);
  const edge = readManifest(build, "server/middleware-manifest.json", v.object({ middleware: FUNCTIONS }));
  const node = readManifest(build, "server/functions-config-manifest.json", v.object({ functions: FUNCTIONS }));
  const matchers = [edge.middleware["/"], node.functions["/_middleware"]].flatMap((each) => each?.matchers ?? []);
  const redirects = routes.redirects.filter((rule) => !rule.internal && !dependsOnHost(rule));
  const { beforeFiles, afterFiles, fallback } = routes.rewrites;
  const allRewrites = [...beforeFiles, ...afterFiles, ...fallback];

  function ruleFor(url: string, rewrites: Rule[]): NextRule | undefined {
    const forms = formsOf(url, routes);
    const fits = (regex: string, flags = ""): boolean => forms.some((form) => new RegExp(regex, flags).test(form));
    const [redirect, rewrite] = [redirects, rewrites].map((rules) =>
      rules.find(({ regex }) => fits(regex, routes.caseSensitive ? "" : "i")),
    );
    if (redirect) return { kind: "redirect", url, from: redirect.source, to: redirect.destination };
    if (matchers.some(({ regexp }) => fits(regexp))) return { kind: "middleware", url };
    return rewrite && { kind: "rewrite", url, from: rewrite.source, to: rewrite.destination };
  }

  return ({ path, isPrerendered, listedPath }) => {
    const url = path && routes.basePath + path;
    const listed = listedPath && listedPath !== url ? ruleFor(listedPath, allRewrites) : undefined;
    if (listed || !path || !url) return listed;
    // A route with a parameter, such as `[lang]`, is tried only after `afterFiles`, even if it was prerendered.
    const hasParameter = isPrerendered && routes.staticRoutes?.every(({ page }) => page !== percentDecoded(path));
    const rewrite = allRewrites.find((rule) => leadsTo(rule, path, routes));
    return (
      ruleFor(url, hasParameter ? [...beforeFiles, ...afterFiles] : beforeFiles) ??
      (rewrite && { kind: "rewrite", url, from: rewrite.source, to: rewrite.destination })
    );
  };
}

/** For each file, what may give Google something else in its place, or give it under another URL. */
export function findNextRules(build: string, files: readonly NextFile[]): (NextRule | undefined)[] {
  const find = (): (NextRule | undefined)[] => files.map(readRules(build));
  try {
    // Only a script's time limit can stop a regular expression that runs without end.
    return runInNewContext("find()", { find }, { timeout: 1000 * LIMITS.manifestSeconds }) as ReturnType<typeof find>;
  } catch {
    return files.map(() => ({ kind: "unknown" }));
  }
}
