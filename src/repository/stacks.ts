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
  start?: string;
  /** Used in place of `start` if the build renders the route, or if the package has no `start` script. */
  startIfPrerendered?: string;
  startWithoutScript?: string;
  build?: string;
  /** Matches the text of a route and of the framework's configuration, if the build renders that route. */
  prerendered?: RegExp;
  /** The folder that `start` serves from, which only the build makes. */
  needs?: string;
}

const script = (path = ""): RegExp => new RegExp(String.raw`${path}\.[cm]?[jt]sx?$`);
const ANY = /./;
const PYTHON = /\.(?:py|xml|html|j2|jinja2?)$/;
/** The calls that write a file, in the common languages. */
const WRITES_FILE = /write_?(?:File|Stream|text|bytes)|open\(.*["']wb?["']|file_put_contents|File\.write|os\.Create/i;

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
      /\[([^\]]*)\]|\.|\$(\w*)/g,
      (all, literal?: string, param?: string) => literal ?? (all === "." ? "/" : `[${param ?? ""}]`),
    );

const BUILT_ROUTE = { kind: "route", build: "npm run build" } as const;
const NEXT = {
  ...BUILT_ROUTE,
  name: "Next.js",
  start: "npm start",
  // An exported site has no server but the development one.
  startIfPrerendered: "npx next dev",
  startWithoutScript: "npx next start",
  needs: ".next",
};
const ASTRO = {
  ...BUILT_ROUTE,
  name: "Astro",
  start: "npm start",
  startIfPrerendered: "npx astro dev",
  startWithoutScript: "npx astro dev",
  // Astro prerenders unless the route or the configuration says otherwise.
  prerendered: /prerender *= *true|^(?![^]*(?:prerender *= *false|output: *["']server))/,
};

/** The first that fits a file is its stack. */
export const STACKS: Stack[] = [
  {
    kind: "script",
    file: /^(?:src\/)?(?:scripts?|bin|tools)\/|(?:^|\/)(?:tasks|[Cc]ommands)\/.*\.(?:php|py|rake|rb)$/,
  },
  // An endpoint that answers only in JSON is a job that stores the sitemap.
  { kind: "module", file: /(?:^|\/)api\/(?!.*\.xml)/, code: sendingNoXml(/\.json\([^)]/) },
  { kind: "script", file: /^next-sitemap/, build: "npm run build && npx next-sitemap" },
  // The gem sitemap_generator.
  { kind: "script", file: /^config\/sitemap.*\.rb$/, build: "bin/rails sitemap:create" },
  // A Vite plugin serves the file only in development.
  { kind: "template", file: script(), code: /configureServer/, build: "npm run build" },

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
    needs: ".output",
  },
  {
    ...BUILT_ROUTE,
    name: "SvelteKit",
    file: script(String.raw`^src/routes/(.+)/\+server`),
    start: "npx vite preview",
    needs: ".svelte-kit/output",
    prerendered: /prerender *= *true/,
  },
  {
    ...BUILT_ROUTE,
    name: "Remix",
    file: script("^(?:app|src)/routes/(.+)"),
    uses: /@remix-run|@react-router|@tanstack\/.*start/,
    url: remixPath,
    start: "npm start",
  },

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

  // A plugin of WordPress, Joomla, Drupal or TYPO3.
  {
    kind: "server",
    file: /\.(?:php|module|inc)$/,
    code: /\b(?:add_action|add_filter|get_permalink|ABSPATH|_JEXEC|Drupal|TYPO3)\b/,
  },
  { kind: "script", file: ANY, code: sendingNoXml(WRITES_FILE) },
  { name: "Laravel", kind: "server", file: /\.php$/, uses: /^artisan$/m, start: "php artisan serve --port=$PORT" },
  { name: "Django", kind: "server", file: PYTHON, uses: /^manage\.py$/m, start: "python manage.py runserver $PORT" },
  { name: "Rails", kind: "server", file: /^app\//, uses: /["']rail(?:s|ties)["']/, start: "bin/rails server" },

  {
    name: "Hugo",
    kind: "template",
    file: /(?:^|\/)layouts\/.*\.(?:xml|html)$/,
    code: /\{\{-? *(?:range|\.|with)/,
    build: "hugo",
  },
  {
    name: "Eleventy",
    kind: "template",
    file: /\.(?:njk|liquid|11ty\.\w+|webc|xml)$/,
    uses: /@11ty/,
    build: "npx @11ty/eleventy",
  },
  {
    name: "Jekyll",
    kind: "template",
    file: /\.(?:xml|html|liquid)$/,
    uses: /^_config\.yml$|jekyll/m,
    build: "bundle exec jekyll build",
  },
  { kind: "template", file: ANY, uses: /^(?:pelicanconf\.py|zola\.toml)$|middleman/m },

  { name: "PHP", kind: "route", file: /^public\/(.+\.php)$/, start: "php -S 127.0.0.1:$PORT -t public" },
  { name: "PHP", kind: "route", file: /^([^/]+\.php)$/, code: /\bheader\s*\(.*xml/i, start: "php -S 127.0.0.1:$PORT" },
  { kind: "server", file: /\.(?:php|phtml|cshtml|jsp|aspx|ashx|h?eex)$/ },
  { kind: "server", file: PYTHON, uses: /^\W*(?:flask|fastapi)\b/im },
  { kind: "module", file: script(), start: "npm start" },
  { kind: "template", file: /\.(?:xml|njk|liquid|j2)$/ },
];
