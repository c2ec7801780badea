// What a site's settings and code say about how it reads an article's front matter.
import type { Checkout } from "./checkout.js";

export interface Habits {
  /** The time zone in its settings. */
  zone: string | undefined;
  /** It may not take a time without a zone for UTC. */
  mayHaveZone: boolean;
  /** Pelican reads no YAML without a plugin, even between lines of `---`. */
  readsNoYaml: boolean;
  /** The words in its templates' `<news:title>`, in lower case. One may be the key of the headline. */
  titleWords: string[];
}

/** The settings of Hugo, Jekyll and Pelican, from the top of their site. */
const SETTINGS = /(?<![^/])(?:(?:config\/_default\/)?(?:hugo|_?config)\.(?:toml|ya?ml|json)|pelicanconf\.py)$/;
const ZONE_NAMES = ["Africa/", "America/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Pacific/"];
const isCode = (path: string): boolean => !/\.(?:md\w*|markdown)$/i.test(path);

/** Returns a function that gives the habits of the site that a file is in. */
export function readHabits(checkout: Checkout): (path: string) => Habits {
  const templates = checkout.grep(["<news:title>"], isCode).map(checkout.read);
  const titles = templates.flatMap((text) => /<news:title>[^]{0,200}?<\//.exec(text)?.[0].toLowerCase() ?? []);
  const titleWords = titles.join().split(/[^\w-]+/);
  const mayHaveZone = new Date().getTimezoneOffset() !== 0 || checkout.grep(ZONE_NAMES, isCode).length > 0;
  const sites = checkout.matching(SETTINGS).map((path) => {
    const [home, text] = [path.replace(SETTINGS, ""), checkout.read(path)];
    const zone = /^[ \t"]*time_?zone\W+([\w/+-]+)/im.exec(text)?.[1];
    const readsNoYaml = path.endsWith(".py") && !/yaml.?meta/i.test(text + checkout.manifestsOf(home));
    return { home, zone, mayHaveZone: mayHaveZone || Boolean(zone), readsNoYaml, titleWords };
  });
  sites.sort((a, b) => b.home.length - a.home.length);
  return (path) =>
    sites.find(({ home }) => path.startsWith(home)) ?? { zone: undefined, mayHaveZone, readsNoYaml: false, titleWords };
}
