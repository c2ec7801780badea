// The conventions of frameworks: which URL a file serves, and the command that starts or builds it.
import type { Generator } from "../model/generator.js";

export interface Stack {
  /** The framework or platform, as the advice names it. */
  name?: string;
  /** Write `route` only for code that answers a request, because a route can stop a run. */
  kind: Generator["kind"];
  /** A file's path in its package. The first group that matched, if any, gives the URL's path. */
  file: RegExp;
  /** Must match the package's manifests, or the name of a file at its top. */
  uses?: RegExp;
  /** Must match the file's text. */
  code?: RegExp;
  /** Write this only if `scripts/frameworks/` proves that the framework takes the URL from the file's path. */
  isUrlCertain?: true;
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
/** The calls that write a file, in the common languages. */
const WRITES_FILE =
  /write_?(?:File|Stream|text|bytes)|open\(.{0,200}["']wb?["']|file_put_contents|File\.write|os\.Create/i;

/** The media type of XML, or a response whose body is XML or is called `xml` or `sitemap`. */
export const SENDS_XML = /(?:text|application)\/xml|(?:Response|\.send)\(\s*(?:xml|sitemap|`<\?xml)\b/;

/** Matches a text that has `sign` in it, and does not send XML. */
const sendingNoXml = (sign: RegExp): RegExp =>
  new RegExp(`^(?![^]*(?:${SENDS_XML.source}))[^]*(?:${sign.source})`, sign.flags);

const ANSWERS_REQUEST = /\b(?:GET|onRequest\w*|[lL]oader|[hH]andler|Response|res\.\w+)\b/;

const BUILT_ROUTE = { kind: "route", usesNpm: true, isUrlCertain: true } as const;
export const NEXT = { ...BUILT_ROUTE, name: "Next.js" };
const NEXT_APP = { ...NEXT, prerendered: /force-static|output: *["']export/ };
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
  { kind: "module", file: /(?:^|\/)(?:api|functions)\/(?!.*\.xml)/, code: sendingNoXml(/\.json\([^)]/) },
  // The settings of next-sitemap, and of the gem sitemap_generator.
  { kind: "script", file: /^next-sitemap|^config\/sitemap.*\.rb$/ },
  // A Vite plugin serves the file only in development.
  { kind: "template", file: script(), code: /configureServer/, usesNpm: true },

  { ...NEXT_APP, file: script("^(?:src/)?app/(.+)/route"), uses: /"next"/ },
  // The dependency may be a parent package's. But other frameworks have files such as `app/routes/news/route.ts`.
  { ...NEXT_APP, file: script("^(?:src/)?app/(?!routes/)(.+)/route") },
  { ...NEXT, file: script(String.raw`^(?:src/)?pages/(api/.+|.+\.xml(?:/index)?)`), uses: /"next"/ },
  { ...NEXT, file: script("^(?:src/)?pages/(.+)"), uses: /"next"/, code: /get(?:ServerSide|Initial)Props/ },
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

  // Other frameworks and hosts keep their routes in such folders. The rest of the path is a guess at the URL.
  {
    kind: "route",
    file: script(String.raw`^(?:(?:app/|src/|server/)?routes/(.+)|app/(.+)\+api)`),
    code: ANSWERS_REQUEST,
    usesNpm: true,
  },
  { kind: "route", file: script(), code: /^export (?:async function|function|const) loader\b/m, usesNpm: true },
  {
    kind: "route",
    file: /^(?:(?:[^/]+\/)?(?:edge-)?functions\/(.+)|(?:src\/)?(api\/.+))\.(?:[cm]?[jt]s|py|go|rb)$/,
    code: ANSWERS_REQUEST,
  },

  { name: "WordPress", kind: "server", file: /\.php$/, code: /\b(?:add_action|add_filter|get_permalink|ABSPATH)\b/ },
  { kind: "script", file: /./, code: sendingNoXml(WRITES_FILE) },
  {
    name: "Django",
    kind: "server",
    file: /\.(?:py|xml|html)$/,
    uses: /^manage\.py$/m,
    start: "python manage.py runserver $PORT",
  },
  { kind: "server", file: /\.(?![cm]?[jt]sx?$)\w+$/, uses: /^artisan$|\b(?:rails|framework-bundle|flask|fastapi)\b/im },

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

  { kind: "route", file: /^public\/(.+\.php)$/ },
  { kind: "route", file: /^([^/]+\.php)$/, code: /\bheader\s*\(.{0,200}xml/i },
  { kind: "server", file: /\.(?:php|phtml|cshtml|jsp|aspx|ashx|h?eex)$/ },
  { kind: "module", file: script(), usesNpm: true },
  { kind: "template", file: /\.(?:xml|html|njk|liquid|j2|erb)$/ },
];
