// Writes a rehearsal's test articles as content files, each modelled on the newest article of a folder.
import { createHash } from "node:crypto";
import { lstatSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileInside, isInside, statOf } from "../io/paths.js";
import type { TestArticle } from "../model/report.js";
import { groupBy } from "../shared/collections.js";
import { lacksZone } from "../shared/date-forms.js";
import { Checkout, filesBelow } from "./checkout.js";
import { KEY_NAMES, keyPattern, TRANSLATION } from "./content.js";
import { clockIn, DATE_IN_NAME, dateLike, withNumbersOf } from "./date-forms.js";
import { type Field, fieldsOf, type Header, headerOf, withValues } from "./front-matter.js";
import { type Habits, readHabits } from "./habits.js";

const MOST_FOLDERS = 5;
/** Only so many files of a folder are parsed. */
const MOST_CANDIDATES = 200;
const MARKDOWN = /\.(?:md|mdx|mdoc|markdown)$/i;
/** Generators skip hidden folders, and names such as `_index.md` are no articles. */
const NO_ARTICLE = /(?:^|\/)(?:\.|(?:_?drafts|archetypes|templates|themes)\/|_[^/]*$|readme\.)/i;
/** A path's folder, its date folders, its name, and what follows the name: `.de.md`, or a bundle's `/index.md`. */
const PATH_PARTS =
  /^((?:[^/]*\/)*?)((?:19|20)\d\d(?:[/-]\d\d){0,2}\/(?!index\.))?([^/]+?)((?:\/(?:index|\+?page))?(?:\.[a-z]{2}(?:-[a-z]+)?(?=\.))?(?:\.(?:md\w*|markdown|html?|php))?\/?)$/i;
const LANGUAGE_FOLDER = /(?<![^/])[a-z]{2}(?:-[a-z]+)?\//i;
const DAY_IN_PATH = /(?<!\d)(?:19|20)\d\d[/-]\d\d?[/-]\d\d?(?!\d)/;

/** A key in one of these groups is about the article, and not about an image or a menu. */
const OWN_GROUP = String.raw`(?:(?:seo|meta|metadata|news|params|extra)\.)?`;
/** A generator may prefer any of these to `title`. */
const TITLE = keyPattern(
  `${OWN_GROUP}(?!sub|image|cover|series|author)[\\w-]*(?:${KEY_NAMES.title}|heading|titel|titre|titulo)|h1`,
);
const PUBLISHED = keyPattern(
  `${KEY_NAMES.published}|(?:post|release|iso)_?date|date_?iso|(?:created|first_?publish)\\w*|datum|fecha`,
);
const MODIFIED = keyPattern(`${KEY_NAMES.modified}|(?=\\w*(?:modified|update))\\w+|mod_?date\\w*`);
const EXPIRES = keyPattern("expir\\w*|unpublish\\w*");
const ADDRESS = keyPattern(`${KEY_NAMES.address}|url_?slug|save_as`);
const CANONICAL = keyPattern("(?:.*\\.)?canonical[\\w-]*");
/** Two articles must not share these. */
const IDENTITY = keyPattern("(?:post_?|article_?|uu|gu|u)?id|identifier|translation_?(?:key|id)|ref");
const OLD_ADDRESSES = keyPattern("alias(?:es)?|redirect_?from");
/** Each `key=value` that keeps an article off the site or out of its sitemaps. */
const HIDDEN = keyPattern(
  [
    String.raw`${OWN_GROUP}(?:(?:is_?)?draft|hidden|headless|unlisted|private|(?:robots)?no_?index|(?:sitemap_?|eleventy)exclude\w*)=(?:true|yes)`,
    String.raw`${OWN_GROUP}robots=[^]*noindex[^]*|sitemap\.(?:disable|exclude)=true|_?build\.(?:list|render)=(?:never|local|link|false)`,
    "(?:published|sitemap)=(?:false|no)|status=(?:draft|hidden|skip)|redirect_to=.+",
  ].join("|"),
);
/** As in `category: news`. Where only some articles say so, the news sitemap may list only those. */
const MARKED_AS_NEWS = /^(?:\w+ *[:=]| *-) *(?:\[(?:.*,)? *)?["']?news["']? *(?:[,\]]|$)/im;

interface Post {
  path: string;
  header: Header;
  habits: Habits;
  /** Its folder, without date folders and without its own bundle. */
  section: string;
  /** Higher if the news sitemap is more likely to list such an article. */
  rank: number;
}

function readHeader(path: string, checkout: Checkout, { readsNoYaml }: Habits): Header {
  const header = headerOf(path, checkout.readOnce(path, Infinity));
  return readsNoYaml ? { ...header, format: "plain" } : header;
}

/** A few words are a label, such as the name of a section, and no headline. */
const isHeadline = ({ key, value }: Field, { titleWords }: Habits): boolean =>
  TITLE.test(key)
    ? !/^(?:true|false|)$/.test(value)
    : titleWords.includes(key.toLowerCase()) && /\S \S+ \S/.test(value);

const timeOf = (value: string): number => (/\d{4}\D|\D\d{4}/.test(value) ? Date.parse(value) : NaN);

/** NaN unless the file is a published article with a headline. */
function timeOfPublication({ path, header, habits }: Post, now: number): number {
  const fields = fieldsOf(header);
  const timesUnder = (keys: RegExp): number[] =>
    fields.flatMap(({ key, value }) => (keys.test(key) && timeOf(value)) || []);
  const times = timesUnder(PUBLISHED);
  const time = times.length ? Math.max(...times) : Date.parse(DAY_IN_PATH.exec(path)?.[0] ?? "");
  const isHidden =
    fields.some(({ key, value }) => HIDDEN.test(`${key}=${value}`)) || timesUnder(EXPIRES).some((end) => end <= now);
  return time <= now && !isHidden && fields.some((field) => isHeadline(field, habits)) ? time : NaN;
}

/** The newest published article of each of the largest folders. */
function findModels(paths: string[], checkout: Checkout, now: number): Post[] {
  const habitsAt = readHabits(checkout);
  const today = new Date(now).toISOString();
  const posts = paths.flatMap((path) => {
    const habits = habitsAt(path);
    const header = readHeader(path, checkout, habits);
    // A guess at its date, which saves parsing a whole archive.
    const days = `${path} ${header.text}`.match(/\b(?:19|20)\d\d(?:-\d\d){0,2}/g) ?? [];
    const day = days
      .filter((each) => each <= today)
      .sort()
      .at(-1);
    const rank = Number(MARKED_AS_NEWS.test(header.text)) - Number(TRANSLATION.test(path));
    return day ? { path, header, habits, section: PATH_PARTS.exec(path)?.[1] ?? "", rank, day } : [];
  });
  posts.sort((a, b) => b.rank - a.rank || Date.parse(b.day) - Date.parse(a.day));
  const sections = groupBy(posts, ({ section }) => section);
  // An index page with articles below it is a list, not a bundle.
  const isListPage = (path: string, bundle = bundleOf(path)): boolean =>
    bundle ? [...sections.keys()].some((section) => section.startsWith(bundle)) : path.startsWith("index.");
  const models: Post[] = [];
  for (const section of [...sections.values()].sort((a, b) => b.length - a.length)) {
    const model = section
      .slice(0, MOST_CANDIDATES)
      .map((post) => ({ ...post, time: timeOfPublication(post, now) }))
      .filter(({ time }) => time)
      .sort((a, b) => b.rank - a.rank || b.time - a.time)
      .find(({ path }) => !isListPage(path));
    if (model && models.push(model) === MOST_FOLDERS) break;
  }
  return models;
}

/** A file's path or an address, with the article's slug as its name and the article's date in place of any other. */
function rename(path: string, { slug, published }: TestArticle, { zone }: Habits): string {
  const origin = /^https?:\/\/[^/]*\/?|^\//.exec(path)?.[0] ?? "";
  const [, folder = "", dateFolders = "", name = "", ending = ""] = PATH_PARTS.exec(path.slice(origin.length)) ?? [];
  const clock = clockIn(zone, published);
  const [, date, joint = "-"] = DATE_IN_NAME.exec(name) ?? [];
  const newName = date ? withNumbersOf(clock, date) + joint + slug : slug;
  return origin + folder + withNumbersOf(clock, dateFolders) + newName + ending;
}

/** An ID of the same form as the model's, because a schema may ask for a number or a UUID. */
function makeId(old: string, slug: string): string {
  const hash = createHash("sha256").update(slug).digest("hex");
  if (/^\d+$/.test(old)) return String(1e9 + parseInt(hash.slice(0, 7), 16));
  return /^[\da-f]{8}-[\da-f-]{27}$/i.test(old) ? old.slice(0, -12) + hash.slice(0, 12) : slug;
}

/** Undefined for a value that stays. */
function newValueOf(field: Field, article: TestArticle, habits: Habits): string | [] | undefined {
  const { key, value } = field;
  if (!value) return undefined;
  if (field.isGroup) return OLD_ADDRESSES.test(key) ? [] : undefined;
  // An address with a placeholder, such as `/:title/` or `/{{ page.fileSlug }}/`, changes by itself.
  if ([ADDRESS, CANONICAL, OLD_ADDRESSES].some((keys) => keys.test(key)))
    return /\{|\/:|^(?:true|false)$/.test(value) ? undefined : rename(value, article, habits);
  if (isHeadline(field, habits)) return article.title;
  if (IDENTITY.test(key)) return makeId(value, article.slug);
  // Eleventy takes words such as `Last Modified` for a date.
  if (!timeOf(value)) return key === "date" ? article.published : undefined;
  if (MODIFIED.test(key)) return dateLike(value, article.modified, habits);
  return PUBLISHED.test(key) ? dateLike(value, article.published, habits) : undefined;
}

/** Writes nothing over a file or a link, or through a link that leads out of `top`. */
function writeNewFile(top: string, path: string, content: string | Buffer): boolean {
  const file = join(top, path);
  let existing = file;
  while (!lstatSync(existing, { throwIfNoEntry: false })) existing = dirname(existing);
  if (!statOf(existing)?.isDirectory() || existing === file || !isInside(top, realpathSync.native(existing)))
    return false;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content, { flag: "wx" });
  return true;
}

/** The folder of a page bundle, ending in a slash. */
const bundleOf = (path: string): string | undefined =>
  PATH_PARTS.exec(path)?.[4]?.startsWith("/") ? `${dirname(path)}/` : undefined;

/** A copy moves to the date folders of its own day, unless it may need a file beside the model, such as an image. */
function folderToKeep(model: string, checkout: Checkout): string {
  const folder = `${dirname(bundleOf(model) ?? model)}/`;
  const hasOtherFiles = [...checkout.files].some(
    (path) => `${dirname(path)}/` === folder && (!MARKDOWN.test(path) || path.includes("/_index.")),
  );
  return model.startsWith(folder) && (hasOtherFiles || /["'(]\.\//.test(checkout.readOnce(model, Infinity)))
    ? folder
    : "";
}

function copyModel({ path: model, habits }: Post, articles: TestArticle[], checkout: Checkout): string[] {
  const { folder: top, files } = checkout;
  const [bundle, kept] = [bundleOf(model), folderToKeep(model, checkout)];
  return (bundle ? [...files].filter((path) => path.startsWith(bundle)) : [model]).flatMap((path) => {
    const file = fileInside(top, join(top, path));
    if (!file) return [];
    const bytes = readFileSync(file);
    // A bundle's translations are articles too, and would collide with the model's.
    const header = MARKDOWN.test(path) && bundleOf(path) === bundle ? readHeader(path, checkout, habits) : undefined;
    const fields = header ? fieldsOf(header) : [];
    return articles.flatMap((article) => {
      const target = kept + rename(model.slice(kept.length), article, habits);
      const newPath = bundle ? `${dirname(target)}/${path.slice(bundle.length)}` : target;
      const text =
        header && withValues(bytes.toString(), header.format, fields, (field) => newValueOf(field, article, habits));
      return writeNewFile(top, newPath, text ?? bytes) ? newPath : [];
    });
  });
}

/** Writes the test articles beside the site's own. Gives the paths of the new files and of their models, in `folder`. */
export function writeTestFiles(
  folder: string,
  articles: readonly TestArticle[],
  now: number,
  isLeftOut: (absolutePath: string) => boolean,
): { paths: string[]; models: string[]; modelsLackZone: boolean } {
  const top = realpathSync.native(folder);
  const checkout = new Checkout(top, top);
  // Content may be in a submodule, or come from an earlier step.
  for (const path of filesBelow(top)) checkout.files.add(path);
  const files = checkout.matching(MARKDOWN).filter((path) => !NO_ARTICLE.test(path) && !isLeftOut(join(folder, path)));
  const models = findModels(files, checkout, now);
  const paths = models.flatMap((model) => {
    const { path, section } = model;
    // A site may pair the files of `en/` and `de/` by their names, so those folders share a suffix.
    const index = models.findIndex(
      (other) =>
        other.section.replace(LANGUAGE_FOLDER, "") === section.replace(LANGUAGE_FOLDER, "") &&
        checkout.files.has(other.section + path.slice(section.length)),
    );
    const suffix = index ? `-${index + 1}` : "";
    const renamed = articles.map((article) => ({ ...article, slug: article.slug + suffix }));
    return copyModel(model, renamed, checkout);
  });
  const dates = models.flatMap(({ header }) => fieldsOf(header)).filter(({ key }) => PUBLISHED.test(key));
  return { paths, models: models.map(({ path }) => path), modelsLackZone: dates.some(({ value }) => lacksZone(value)) };
}
