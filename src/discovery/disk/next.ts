// Finds the files of a Next.js build that its server may not send as they are.
import { basename, dirname, join, resolve } from "node:path";
import { prefixOf } from "../../io/paths.js";
import type { NextRule } from "../../model/doubt.js";
import { checkedFilesOf, type Site, type SiteFile } from "../../model/site.js";
import { nextBuildIn } from "../../repository/next-build.js";
import { urlPathOf } from "../../shared/paths.js";
import { isNextOutput } from "./folders.js";

function buildOf(root: string): string | undefined {
  if (isNextOutput(root)) return join(root, "..", "..");
  // A build with no `app` folder leaves `public` as a root of its own.
  return basename(root) === "public" ? nextBuildIn(dirname(root)) : undefined;
}

export interface FileBehindRule {
  readonly file: SiteFile;
  readonly rule: NextRule;
  /** The folder of the build's package, relative to the workspace. It is blank or ends in a slash. */
  readonly home: string;
}

/** One is enough, because the remedy is the same for all files of a site. */
export async function findFileBehindRule(site: Site, workspace: string): Promise<FileBehindRule | undefined> {
  const { deployment } = site;
  const build = buildOf(resolve(workspace, deployment.root));
  const files = checkedFilesOf([site]);
  if (!build || !files.length) return undefined;
  const { findNextRules } = await import("../../repository/next-manifests.js");
  const rules = findNextRules(
    build,
    files.map((file) => ({
      path: file.failure ? undefined : deployment.publicPathOf(file).slice(deployment.base.length - 1),
      isPrerendered: file.source.endsWith(".body"),
      listedPath: file.listedAs && urlPathOf(file.listedAs)?.replace(/\?.*/, ""),
    })),
  );
  const index = rules.findIndex(Boolean);
  const [file, rule] = [files[index], rules[index]];
  const home = prefixOf(workspace, dirname(build));
  return file && rule && { file, rule, home };
}
