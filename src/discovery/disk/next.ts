// Finds the files of a Next.js build that its server may not send as they are.
import { basename, dirname, join, resolve } from "node:path";
import { pathBelow } from "../../io/paths.js";
import type { Doubt } from "../../model/doubt.js";
import { checkedFilesOf, type Site } from "../../model/site.js";
import { findNextRules, nextBuildIn } from "../../repository/next-manifests.js";
import { urlPathOf } from "../../shared/paths.js";
import { isNextOutput } from "./folders.js";
import { repositoryOf, type Scope } from "./search.js";

function buildOf(root: string): string | undefined {
  if (isNextOutput(root)) return join(root, "..", "..");
  // A build with no `app` folder leaves `public` as a root of its own.
  return basename(root) === "public" ? nextBuildIn(dirname(root)) : undefined;
}

export async function findNextDoubts(site: Site, scope: Scope): Promise<Extract<Doubt, { kind: "next-rule" }>[]> {
  const { deployment } = site;
  const build = buildOf(resolve(scope.workspace, deployment.root));
  const files = checkedFilesOf([site]);
  if (!build || !files.length) return [];
  const rules = findNextRules(
    build,
    files.map((file) => ({
      path: file.failure ? undefined : deployment.publicPathOf(file).slice(deployment.base.length - 1),
      isPrerendered: file.source.endsWith(".body"),
      listedPath: file.listedAs && urlPathOf(file.listedAs)?.replace(/\?.*/, ""),
    })),
  );
  const start = (await repositoryOf(scope)).nextStartCommand(pathBelow(scope.workspace, dirname(build)));
  return files.flatMap(({ source, failure }, index) => {
    const rule = rules[index];
    return rule ? { kind: "next-rule", source, isPresent: !failure, rule, start } : [];
  });
}
