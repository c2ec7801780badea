import type { Link, Robots, Site } from "../../model/site.js";

export function robotsLinesToNews({ robots: all, sitemaps, indexes }: Site): { robots: Robots; link: Link }[] {
  const checked = new Set([...sitemaps, ...indexes]);
  return all.flatMap((robots) =>
    robots.links.filter(({ target }) => checked.has(target)).map((link) => ({ robots, link })),
  );
}
