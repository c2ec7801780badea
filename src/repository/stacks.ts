// The conventions of frameworks: which URL a file serves, and the command that starts or builds it.
import type { Generator } from "../model/generator.js";

export interface Stack {
  /** As the advice names it. Only a framework or a platform has one. */
  name?: string;
  kind: Generator["kind"];
  /** A file's path in its package. The first group that matched, if any, gives the URL's path. */
  file: RegExp;
  /** Must match the package's manifests, or the name of a file at its top. */
  uses?: RegExp;
  /** Must match the file's text. */
  code?: RegExp;
  url?: (found: string) => string;
  start?: string;
  /** In place of `start`: where the build renders the route, and where the package has no script of that name. */
  startIfPrerendered?: string;
  startWithoutScript?: string;
  build?: string;
  /** For a route: the file's text, with that of the framework's configuration, says that the build renders it. */
  prerendered?: RegExp;
  /** The folder that `start` serves from, which only the build makes. */
  needs?: string;
  needsServices?: true;
}

const SCRIPT = String.raw`\.[cm]?[jt]sx?$`;
const script = (path: string): RegExp => new RegExp(path + SCRIPT);
const ANY = /./;
/** The calls that write a file, in the common languages. */
const WRITES_FILE =
  /writeFile|createWriteStream|\.write_(?:text|bytes)\(|open\(.*["']wb?["']|\.write\(.*encoding|file_put_contents|File(?:\.write|::put)|WriteFile|Storage::|os\.Create|Files\.write|StreamWriter|fs::write/i;
/** Signs of a request's handler: a call on the response, an annotation, a handler's type, a route being declared. */
const SERVES =
  /\b(?:res|reply|response|ctx|c)\.(?:send|end|type|set\w*|header|status|body|writeHead)\(|new Response\(|\bheader\s*\(|@(?:Get|Request)\w*|\[HttpGet|ResponseWriter|gin\.Context|IntoResponse|\.route\(|\.get\(["'`]\/|^\s*get ["']\//m;

/** Matches a text that has `sign` in it, and nowhere the media type of XML. */
const withoutXmlType = (sign: RegExp): RegExp =>
  new RegExp(`^(?![^]*(?:text|application)/xml)[^]*(?:${sign.source})`, sign.flags);

/** Remix writes a dot for a slash, and brackets around a real dot. */
const flatRoute = (name: string): string =>
  name
    .replace(/\/route$/, "")
    .replace(
      /\[([^\]]*)\]|\.|\$(\w*)/g,
      (all, literal?: string, param?: string) => literal ?? (all === "." ? "/" : `[${param ?? ""}]`),
    );

const NEXT = {
  name: "Next.js",
  kind: "route",
  start: "npm start",
  // An exported site has no server but the development one.
  startIfPrerendered: "npx next dev",
  startWithoutScript: "npx next start",
  build: "npm run build",
  needs: ".next",
} as const;

/** The first that fits a file is its stack. */
export const STACKS: Stack[] = [
  {
    kind: "script",
    file: /^(?:src\/)?(?:scripts?|bin|tools)\/|(?:^|\/)(?:tasks|[Cc]ommands)\/.*\.(?:php|py|rake|rb)$/,
  },
  // An endpoint that answers only in JSON is a job that stores the sitemap.
  {
    kind: "module",
    file: /(?:^|\/)api\/(?!.*\.xml)/,
    code: withoutXmlType(/\.json\([^)]/),
  },
  { kind: "script", file: /^next-sitemap/, build: "npm run build && npx next-sitemap" },
  // The gem sitemap_generator.
  { kind: "script", file: /^config\/sitemap.*\.rb$/, build: "bin/rails sitemap:create" },

  { ...NEXT, file: script(String.raw`^(?:src/)?app/(.+)/route`), prerendered: /force-static|output: *["']export/ },
  { ...NEXT, file: script(String.raw`^(?:src/)?pages/(.+)`), uses: /"next"/ },
  {
    name: "Astro",
    kind: "route",
    file: /^src\/pages\/(.+\.xml)\.(?:[cm]?[jt]s|astro)$/,
    start: "npx astro dev",
    build: "npm run build",
    // Astro prerenders unless the route or the configuration says otherwise.
    prerendered: /prerender *= *true|^(?![^]*(?:prerender *= *false|output: *["']server))/,
  },
  {
    name: "Astro",
    kind: "route",
    file: /^src\/pages\/((?!(?:.*\/)?_).+)\.[cm]?[jt]s$/,
    uses: /"astro"/,
    start: "npx astro dev",
  },
  {
    name: "Nuxt",
    kind: "route",
    file: script(String.raw`^(?:src/)?server/(?:routes/(.+?)|(api/.+?))(?:\.get)?`),
    uses: /"(?:nuxt3?|nitro(?:pack)?)"/,
    start: "node .output/server/index.mjs",
    needs: ".output",
    build: "npm run build",
  },
  {
    name: "SvelteKit",
    kind: "route",
    file: script(String.raw`^src/routes/(.+)/\+server`),
    start: "npx vite preview",
    needs: ".svelte-kit/output",
    build: "npm run build",
    prerendered: /prerender *= *true/,
  },
  {
    name: "Remix",
    kind: "route",
    file: script(String.raw`^(?:app|src)/routes/(.+)`),
    uses: /@remix-run|@react-router|@tanstack\/.*start/,
    url: flatRoute,
    start: "npm start",
    build: "npm run build",
  },

  {
    name: "Supabase",
    kind: "route",
    file: script(String.raw`^supabase/functions/([^/]+)/index`),
    url: (name) => `functions/v1/${name}`,
    start: "npx supabase functions serve",
    needsServices: true,
  },
  {
    name: "Netlify",
    kind: "route",
    file: script(String.raw`^netlify/(?:edge-)?functions/([^/]+?)(?:/[^/]+)?`),
    url: (name) => `.netlify/functions/${name}`,
    start: "npx netlify dev --port $PORT",
  },
  {
    name: "Firebase",
    kind: "route",
    file: /^functions\//,
    uses: /^firebase\.json$/m,
    start: "npx firebase serve --port $PORT",
    needsServices: true,
  },
  {
    name: "Cloudflare Pages",
    kind: "route",
    file: script(String.raw`^functions/(.+)`),
    start: "npx wrangler pages dev --port $PORT",
  },
  {
    name: "Vercel",
    kind: "route",
    file: /^(api\/.+)\.(?:[cm]?[jt]s|py|go|rb)$/,
    start: "npx vercel dev --listen $PORT",
  },

  // A plugin of WordPress, Joomla, Drupal or TYPO3.
  {
    kind: "route",
    file: /\.(?:php|module|inc)$/,
    code: /\b(?:add_action|add_filter|get_permalink|ABSPATH|_JEXEC|Drupal|TYPO3)\b/,
    needsServices: true,
  },
  // It writes a file, and does not answer in XML.
  {
    kind: "script",
    file: ANY,
    code: withoutXmlType(WRITES_FILE),
  },
  {
    name: "Cloudflare Workers",
    kind: "route",
    file: script(""),
    uses: /^wrangler\./m,
    code: /\bfetch\s*\(\s*req|addEventListener\(["']fetch|new Hono/,
    start: "npx wrangler dev --port $PORT",
  },
  // In these frameworks only a file at a route's path serves anything.
  {
    kind: "module",
    file: script(""),
    uses: /"(?:next|astro|nuxt|@sveltejs\/kit|@remix-run\/\w+)"/,
    start: "npm start",
  },
  {
    name: "Laravel",
    kind: "route",
    file: /\.php$/,
    uses: /^artisan$/m,
    start: "php artisan serve --port=$PORT",
    needsServices: true,
  },
  {
    name: "Django",
    kind: "route",
    file: /\.(?:py|xml|html)$/,
    uses: /^manage\.py$/m,
    start: "python manage.py runserver $PORT",
    needsServices: true,
  },
  {
    name: "Rails",
    kind: "route",
    file: /^app\//,
    uses: /["']rail(?:s|ties)["']/,
    start: "bin/rails server",
    needsServices: true,
  },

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
  { name: "Pelican", kind: "template", file: ANY, uses: /^pelicanconf\.py$/m, build: "pelican" },
  { name: "Zola", kind: "template", file: /^templates\//, uses: /^(?:config|zola)\.toml$/m, build: "zola build" },
  { name: "Gatsby", kind: "template", file: /^gatsby-/, build: "npm run build" },

  {
    name: "PHP",
    kind: "route",
    file: /^public\/(.+\.php)$|\.(?:twig|phtml|tpl|latte)$|^(?:src|app)\/.*\.php$/,
    start: "php -S 127.0.0.1:$PORT -t public",
    needsServices: true,
  },
  { name: "PHP", kind: "route", file: /^(.+\.php)$/, start: "php -S 127.0.0.1:$PORT", needsServices: true },
  {
    name: "Flask",
    kind: "route",
    file: /\.(?:py|xml|html|j2|jinja2?)$/,
    uses: /^\W*flask\b/im,
    start: "flask run --port $PORT",
    needsServices: true,
  },
  {
    name: "FastAPI",
    kind: "route",
    file: /\.(?:py|xml|html|j2|jinja2?)$/,
    uses: /^\W*fastapi\b/im,
    start: "fastapi run --port $PORT",
    needsServices: true,
  },
  { name: "Go", kind: "route", file: /\.go$/, code: SERVES, start: "go run .", needsServices: true },
  {
    kind: "route",
    file: script(""),
    code: SERVES,
    start: "npm start",
  },
  {
    kind: "route",
    file: /(?:^|\/)views\//,
    uses: /"(?:express|fastify|koa|hono|@adonisjs\/core)"/,
    start: "npm start",
  },
  { name: "Middleman", kind: "template", file: /^source\//, uses: /middleman/, build: "bundle exec middleman build" },
  // The kinds of template that only a server renders.
  {
    kind: "route",
    file: /\.(?:cshtml|jsp|aspx|ashx|h?eex|erb|builder|tmpl|gohtml|templ)$/,
    needsServices: true,
  },
  { kind: "route", file: ANY, code: SERVES, needsServices: true },
  { kind: "template", file: /\.(?:xml|njk|liquid|hbs|ejs|pug|j2)$/ },
];
