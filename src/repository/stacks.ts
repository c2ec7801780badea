// The conventions of frameworks: which URL a file serves, and the command that starts or builds it.
import type { Generator } from "../model/generator.js";

export interface Stack {
  /** The framework or platform, as the advice names it. */
  name?: string;
  /** Write `route` only where the file's place gives its URL, because a route can stop a run. */
  kind: Generator["kind"];
  /** A file's path in its package. The first group that matched, if any, gives the URL's path. */
  file: RegExp;
  /** Must match the package's manifests, or the name of a file at its top. */
  uses?: RegExp;
  /** Must match the file's text. */
  code?: RegExp;
  url?: (found: string) => string;
  /** The package's own `build` and `start` scripts are the ones to run. */
  usesNpm?: true;
  /** Write a command only if `scripts/frameworks/` runs it. Without one, the advice asks for it. */
  start?: string;
  build?: string;
  /** Must match the package's manifests for `start` to work. */
  adapter?: RegExp;
  /** Matches the text of a route and of the framework's configuration, if the build renders that route. */
  prerendered?: RegExp;
}

const script = (path = ""): RegExp => new RegExp(String.raw`${path}\.[cm]?[jt]sx?$`);
const ANY = /./;
const PYTHON = /\.(?:py|xml|html|j2|jinja2?)$/;
/** The calls that write a file, in the common languages. */
const WRITES_FILE =
  /write_?(?:File|Stream|text|bytes)|open\(.{0,200}["']wb?["']|file_put_contents|File\.write|os\.Create/i;

/** The media type of XML, or a response whose body is XML or is called `xml` or `sitemap`. */
const SENDS_XML = /(?:text|application)\/xml|(?:Response|\.send)\(\s*(?:xml|sitemap|`<\?xml)\b/;

/** Matches a text that has `sign` in it, and does not send XML. */
const sendingNoXml = (sign: RegExp): RegExp =>
  new RegExp(`^(?![^]*(?:${SENDS_XML.source}))[^]*(?:${sign.source})`, sign.flags);

/** Remix writes a dot for a slash, and brackets around a real dot. */
const remixPath = (name: string): string =>
  name
    .replace(/\/route$/, "")
    .replace(
      /\[([^[\]]*)\]|\.|\$(\w*)/g,
      (all, literal?: string, param?: string) => literal ?? (all === "." ? "/" : `[${param ?? ""}]`),
    );

const BUILT_ROUTE = { kind: "route", usesNpm: true } as const;
export const NEXT = { ...BUILT_ROUTE, name: "Next.js" };
const ASTRO = {
  ...BUILT_ROUTE,
  name: "Astro",
  start: "node dist/server/entry.mjs",
  adapter: /"@astrojs\/node"/,
  // Astro prerenders unless the route or the configuration says otherwise.
  prerendered: /prerender *= *true|^(?![^]*(?:prerender *= *false|output: *["']server))/,
};
const JEKYLL = { name: "Jekyll", kind: "template", file: /\.(?:xml|html|liquid)$/ } as const;

/** The first that fits a file is its stack. */
export const STACKS: Stack[] = [
  {
    kind: "script",
    file: /^(?:src\/)?(?:scripts?|bin|tools)\/|(?:^|\/)(?:tasks|[Cc]ommands)\/.*\.(?:php|py|rake|rb)$/,
  },
  // An endpoint that answers only in JSON is a job that stores the sitemap.
  { kind: "module", file: /(?:^|\/)api\/(?!.*\.xml)/, code: sendingNoXml(/\.json\([^)]/) },
  // The settings of next-sitemap, and of the gem sitemap_generator.
  { kind: "script", file: /^next-sitemap|^config\/sitemap.*\.rb$/ },
  // A Vite plugin serves the file only in development.
  { kind: "template", file: script(), code: /configureServer/, usesNpm: true },

  { ...NEXT, file: script("^(?:src/)?app/(.+)/route"), prerendered: /force-static|output: *["']export/ },
  { ...NEXT, file: script("^(?:src/)?pages/(.+)"), uses: /"next"/ },
  { ...ASTRO, file: /^src\/pages\/(.+\.xml)\.(?:[cm]?[jt]s|astro)$/ },
  { ...ASTRO, file: /^src\/pages\/((?!(?:.*\/)?_).+)\.[cm]?[jt]s$/, uses: /"astro"/ },
  {
    ...BUILT_ROUTE,
    name: "Nuxt",
    file: script(String.raw`^(?:src/)?server/(?:routes/(.+?)|(api/.+?))(?:\.get)?`),
    uses: /"(?:nuxt3?|nitro(?:pack)?)"/,
    start: "node .output/server/index.mjs",
  },
  {
    ...BUILT_ROUTE,
    name: "SvelteKit",
    file: script(String.raw`^src/routes/(.+)/\+server`),
    start: "node build",
    adapter: /"@sveltejs\/adapter-node"/,
    prerendered: /prerender *= *true/,
  },
  {
    ...BUILT_ROUTE,
    name: "Remix",
    file: script("^(?:app|src)/routes/(.+)"),
    uses: /@remix-run|@react-router|@tanstack\/[\w-]*start/,
    url: remixPath,
  },
  { ...BUILT_ROUTE, file: script(String.raw`^src/routes/(.+\.xml)(?:/index)?`), uses: /@solidjs\/start|qwik/ },

  {
    name: "Supabase",
    kind: "route",
    file: script("^supabase/(functions/[^/]+)/index"),
    url: (path) => path.replace("/", "/v1/"),
  },
  {
    name: "Netlify",
    kind: "route",
    file: script("^netlify/(?:edge-)?functions/([^/]+?)(?:/index)?"),
    url: (name) => `.netlify/functions/${name}`,
  },
  { name: "Firebase", kind: "server", file: /^functions\//, uses: /^firebase\.json$/m },
  { name: "Cloudflare Pages", kind: "route", file: script("^functions/(.+)"), code: /onRequest|\bGET\b/ },
  {
    name: "Vercel",
    kind: "route",
    file: /^(api\/.+)\.(?:[cm]?[jt]s|py|go|rb)$/,
    code: /export default|\bGET\b|handler|exports *= *[^{ ]/i,
  },

  { name: "WordPress", kind: "server", file: /\.php$/, code: /\b(?:add_action|add_filter|get_permalink|ABSPATH)\b/ },
  // A plugin of Joomla, Drupal or TYPO3.
  { kind: "server", file: /\.(?:php|module|inc)$/, code: /\b(?:_JEXEC|Drupal|TYPO3)\b/ },
  { kind: "script", file: ANY, code: sendingNoXml(WRITES_FILE) },
  { name: "Laravel", kind: "server", file: /\.php$/, uses: /^artisan$/m, start: "php artisan serve --port=$PORT" },
  { name: "Symfony", kind: "server", file: /^templates\/.*\.twig$/, uses: /"symfony\/framework-bundle"/ },
  { name: "Django", kind: "server", file: PYTHON, uses: /^manage\.py$/m, start: "python manage.py runserver $PORT" },
  { name: "Rails", kind: "server", file: /^app\//, uses: /["']rail(?:s|ties)["']/ },

  {
    name: "Hugo",
    kind: "template",
    file: /(?:^|\/)layouts\/.*\.(?:xml|html)$/,
    code: /\{\{-? *(?:range|\.|with)/,
    build: "hugo",
  },
  { name: "Eleventy", kind: "template", file: /\.(?:njk|liquid|11ty\.\w+|webc|xml)$/, uses: /@11ty/, usesNpm: true },
  { ...JEKYLL, uses: /\bgem ["'](?:jekyll|github-pages)/, build: "bundle exec jekyll build" },
  { ...JEKYLL, uses: /^_config\.yml$|jekyll/m, build: "jekyll build" },
  { kind: "template", file: ANY, uses: /^(?:pelicanconf\.py|zola\.toml)$|middleman/m },

  { name: "PHP", kind: "route", file: /^public\/(.+\.php)$/ },
  { name: "PHP", kind: "route", file: /^([^/]+\.php)$/, code: /\bheader\s*\(.{0,200}xml/i },
  { kind: "server", file: /\.(?:php|phtml|cshtml|jsp|aspx|ashx|h?eex)$/ },
  { kind: "server", file: PYTHON, uses: /^\W{0,40}(?:flask|fastapi)\b/im },
  { kind: "module", file: script(), usesNpm: true },
  { kind: "template", file: /\.(?:xml|njk|liquid|j2)$/ },
];
