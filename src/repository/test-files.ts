// Writes a rehearsal's test articles as content files, each modelled on the newest article of a folder.
import { createHash } from "node:crypto";
import { lstatSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileInside, isInside, statOf } from "../io/paths.js";
import type { TestArticle } from "../model/rehearsal.js";
import { groupBy } from "../shared/collections.js";
import { DAY } from "../shared/dates.js";
import { Checkout, filesBelow } from "./checkout.js";
import { KEY_NAMES, TRANSLATION } from "./content.js";
import { type Field, frontMatterOf, parseFields, quoteLike, skimFields } from "./front-matter.js";

const MOST_FOLDERS = 5;
const MARKDOWN = /\.(?:md|mdx|mdoc|markdown)$/i;
/** Generators skip hidden folders, and names such as `_index.md` are no articles. */
const NO_ARTICLE = /(?:^|\/)(?:\.|(?:_?drafts|archetypes|templates|themes)\/|_[^/]*$|readme\.)/i;
/** A path's folder, its date folders, its name, and what follows the name: `.de.md`, or a bundle's `/index.md`. */
const PATH_PARTS =
  /^((?:[^/]*\/)*?)((?:19|20)\d\d(?:[/-]\d\d){0,2}\/(?!index\.))?([^/]+?)((?:\/(?:index|\+?page))?(?:\.[a-z]{2}(?:-[a-z]+)?(?=\.))?(?:\.(?:md\w*|markdown|html?|php))?\/?)$/i;
const LANGUAGE_FOLDER = /(?<![^/])[a-z]{2}(?:-[a-z]+)?\//i;
const DAY_IN_PATH = /(?<!\d)((?:19|20)\d\d)[/-](\d\d)[/-](\d\d)(?!\d)/;

const keyPattern = (names: string): RegExp => new RegExp(`^(?:${names})$`, "i");
const TITLE = keyPattern(`${KEY_NAMES.title}|titel|titre|titulo`);
/** A generator may prefer one of these to the title. */
const OTHER_TITLE = keyPattern("(?:seo|meta|search|news|short|link)[_-]?title|h1");
/** The groups of keys in which a title is the article's own, and not that of an image or a menu. */
const OWN_GROUP = keyPattern("seo|meta|metadata");
const PUBLISHED = keyPattern(
  `${KEY_NAMES.published}|(?:post|release|iso)_?date|date_?iso|(?:created|first_?publish)\\w*|datum|fecha`,
);
const MODIFIED = keyPattern(`${KEY_NAMES.modified}|(?=\\w*(?:modified|update))\\w+|mod_?date\\w*`);
const EXPIRES = keyPattern("expir\\w*|unpublish\\w*");
const ADDRESS = keyPattern(`${KEY_NAMES.address}|url_?slug`);
const CANONICAL = keyPattern("canonical\\w*");
/** Two articles must not share these. */
const IDENTITY = keyPattern("(?:post_?|article_?|uu|gu|u)?id|identifier|translation_?(?:key|id)|ref");
const OLD_ADDRESSES = keyPattern("alias(?:es)?|redirect_?from|save_as");
/** Lines that keep an article off the site or out of its sitemaps. */
const HIDDEN =
  /^(?:[ \t]*(?:(?:is_?)?draft|hidden|headless|unlisted|private|no_?index|(?:sitemap_?|eleventy)exclude\w*)\W+(?:true|yes)|\[?sitemap\W+(?:disable|exclude)\W+true|[ \t]*(?:list|render)\W+never|(?:published|sitemap)\W+(?:false|no)\b|status\W+(?:draft|hidden)|[ \t]*robots\W.*noindex|redirect_to\b)/im;
/** As in `category: news`. Where only some articles say so, the news sitemap may list only those. */
const MARKED_AS_NEWS = /^(?:\w+ *[:=]| *-) *(?:\[(?:.*,)? *)?["']?news["']? *(?:[,\]]|$)/im;

interface Post {
  path: string;
  /** Its folder, without date folders and without its own bundle. */
  section: string;
  time: number;
  /** Higher if the news sitemap is more likely to list such an article. */
  rank: number;
}

const timeOf = (value: string): number => (/\d{4}\D|\D\d{4}/.test(value) ? Date.parse(value) : NaN);

const datesUnder = (keys: RegExp, fields: Field[]): number[] =>
  fields.flatMap(({ key, value, group }) => (!group && keys.test(key) && timeOf(value)) || []);

/** The article in a file, if it is published. */
function readPost(path: string, checkout: Checkout, now: number): Post | undefined {
  const header = frontMatterOf(checkout.readOnce(path));
  if (!header || HIDDEN.test(header.text)) return undefined;
  const fields = skimFields(header);
  const dates = datesUnder(PUBLISHED, fields);
  const time = dates.length ? Math.max(...dates) : Date.parse(DAY_IN_PATH.exec(path)?.slice(1).join("-") ?? "");
  const hasExpired = datesUnder(EXPIRES, fields).some((end) => end <= now);
  const rank = Number(MARKED_AS_NEWS.test(header.text)) - Number(TRANSLATION.test(path));
  return time <= now && !hasExpired ? { path, section: PATH_PARTS.exec(path)?.[1] ?? "", time, rank } : undefined;
}

/** A file's path or an address, with the article's slug as its name and the article's day in place of any other. */
function rename(path: string, { slug, published }: TestArticle): string {
  const origin = /^https?:\/\/[^/]*\/?|^\//.exec(path)?.[0] ?? "";
  const [, folder = "", dateFolders = "", name = "", ending = ""] = PATH_PARTS.exec(path.slice(origin.length)) ?? [];
  const day = published.slice(0, 10);
  const numbers = day.split("-");
  const dayInName = /^\d{4}-\d\d-\d\d([-_]?)/.exec(name);
  const newName = dayInName ? day + (dayInName[1] === "_" ? "_" : "-") + slug : slug;
  return origin + folder + dateFolders.replace(/\d+/g, () => numbers.shift() ?? "") + newName + ending;
}

/** An ID of the same form as the model's, because a schema may ask for a number or a UUID. */
function makeId(old: string, slug: string): string {
  const hash = createHash("sha256").update(slug).digest("hex");
  if (/^\d+$/.test(old)) return String(1e9 + parseInt(hash.slice(0, 7), 16));
  return /^[\da-f]{8}-[\da-f-]{27}$/i.test(old) ? old.slice(0, -12) + hash.slice(0, 12) : slug;
}

/** Undefined for a value that stays. */
function newValueOf({ key, value, group }: Field, article: TestArticle): string | undefined {
  // An address with a placeholder, such as `/:title/` or `/{{ page.fileSlug }}/`, changes by itself.
  const isAddress = value !== "" && !/\{[{%]|\/:|^(?:true|false)$/.test(value);
  if (CANONICAL.test(key) && isAddress) return rename(value, article);
  if (!value) return undefined;
  if ((TITLE.test(key) || OTHER_TITLE.test(key)) && (!group || OWN_GROUP.test(group))) return article.title;
  if (group) return undefined;
  if (ADDRESS.test(key) && isAddress) return rename(value, article);
  if (IDENTITY.test(key)) return makeId(value, article.slug);
  if (!timeOf(value)) return undefined;
  if (MODIFIED.test(key)) return article.modified;
  return PUBLISHED.test(key) ? article.published : undefined;
}

/** The model's text as that of the test article. Undefined if it cannot be parsed or has no headline. */
function rewrite(model: string, article: TestArticle): string | undefined {
  const header = frontMatterOf(model);
  const fields = header ? parseFields(header) : [];
  if (!header || !fields.some(({ key, value, group }) => TITLE.test(key) && value && !group)) return undefined;
  const isDated = datesUnder(PUBLISHED, fields).length > 0;
  let text = model;
  // From the last to the first, so that the offsets stay true.
  for (const field of fields.toReversed()) {
    const value = newValueOf(field, article);
    // A `date` key that holds no date makes way for the one that is added below.
    const isDropped = OLD_ADDRESSES.test(field.key) || (!isDated && field.key.toLowerCase() === "date");
    const rest = text.slice(field.start + field.source.length);
    if (value) text = text.slice(0, field.start) + quoteLike(field.source, value, header.format) + rest;
    else if (isDropped && !field.group) text = text.slice(0, field.keyStart) + rest.replace(/^.*\r?\n/, "");
  }
  if (isDated) return text;
  const line = `date${header.format === "toml" ? " =" : ":"} ${article.published}${/\r?\n/.exec(model)?.[0] ?? "\n"}`;
  return text.slice(0, header.start) + line + text.slice(header.start);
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
function pathOfCopy(model: string, article: TestArticle, checkout: Checkout): string {
  const folder = `${dirname(bundleOf(model) ?? model)}/`;
  const hasOtherFiles = [...checkout.files].some(
    (path) => `${dirname(path)}/` === folder && (!MARKDOWN.test(path) || path.includes("/_index.")),
  );
  const needsItsFolder = hasOtherFiles || /["'(]\.\//.test(checkout.readOnce(model));
  return needsItsFolder && model.startsWith(folder)
    ? folder + rename(model.slice(folder.length), article)
    : rename(model, article);
}

function copyModel(model: string, article: TestArticle, checkout: Checkout): string[] {
  const [bundle, target] = [bundleOf(model), pathOfCopy(model, article, checkout)];
  const paths = bundle ? [...checkout.files].filter((path) => path.startsWith(bundle)) : [model];
  return paths.flatMap((path) => {
    const file = fileInside(checkout.folder, join(checkout.folder, path));
    if (!file) return [];
    const newPath = bundle ? `${dirname(target)}/${path.slice(bundle.length)}` : target;
    // A bundle's translations are articles too, and would collide with the model's.
    const isArticle = MARKDOWN.test(path) && bundleOf(path) === bundle;
    const text = isArticle ? rewrite(checkout.readOnce(path), article) : undefined;
    return writeNewFile(checkout.folder, newPath, text ?? readFileSync(file)) ? newPath : [];
  });
}

interface Written {
  /** Relative to the folder that was given. */
  paths: string[];
  /** A model's date is a day with no time. */
  hasOnlyDays: boolean;
}

/** Writes the test articles beside the site's own. */
export function writeTestFiles(
  folder: string,
  articles: readonly TestArticle[],
  now: number,
  isLeftOut: (absolutePath: string) => boolean,
): Written {
  const top = realpathSync.native(folder);
  const checkout = new Checkout(top, top);
  // Content may be in a submodule, or come from an earlier step.
  for (const path of filesBelow(top)) checkout.files.add(path);
  const posts = checkout
    .matching(MARKDOWN)
    .filter((path) => !NO_ARTICLE.test(path) && !isLeftOut(join(folder, path)))
    .flatMap((path) => readPost(path, checkout, now) ?? [])
    .sort((a, b) => b.rank - a.rank || b.time - a.time);
  const sections = groupBy(posts, ({ section }) => section);
  const canBeModel = ({ path }: Post): boolean => {
    // An index page with articles below it is a list, not a bundle.
    const bundle = bundleOf(path);
    const isList = bundle ? [...sections.keys()].some((section) => section.startsWith(bundle)) : /^index\./.test(path);
    return !isList && articles.every((article) => rewrite(checkout.readOnce(path), article));
  };
  const models = [...sections.values()]
    .sort((a, b) => b.length - a.length)
    .flatMap((section) => section.find(canBeModel) ?? [])
    .slice(0, MOST_FOLDERS);
  const paths = models.flatMap(({ path, section }) => {
    // A site may pair the files of `en/` and `de/` by their names, so those folders share a suffix.
    const index = models.findIndex(
      (other) =>
        other.section.replace(LANGUAGE_FOLDER, "") === section.replace(LANGUAGE_FOLDER, "") &&
        checkout.files.has(other.section + path.slice(section.length)),
    );
    const suffix = index ? `-${index + 1}` : "";
    return articles.flatMap((article) => copyModel(path, { ...article, slug: article.slug + suffix }, checkout));
  });
  return { paths, hasOnlyDays: models.some(({ time }) => time % DAY === 0) };
}
