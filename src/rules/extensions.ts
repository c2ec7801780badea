// Images, videos and language alternates. Google drops a faulty one and keeps the article, so these only warn.
import { childOf, type Element } from "../model/sitemap.js";
import { misjoinInImage, urlMeantBy } from "../shared/misjoins.js";
import { percentDecoded } from "../shared/paths.js";
import { quote, quotePath, say } from "../shared/message.js";
import { digits, tag } from "../shared/text.js";
import { codeMeantBy, isLanguageCode, twoLetterCodeOf } from "../sitemap/languages.js";
import type { Rule } from "./support/rule.js";
import { tidyUrl } from "./support/url-forms.js";

const MOST_IMAGES = 1000;

const imageInvalid: Rule = {
  id: "image-invalid",
  severity: "warning",
  writtenIn: "generator",
  title: "An image is not described properly",
  file(sitemap, report) {
    for (const [index, entry] of sitemap.entryElements.entries()) {
      for (const image of entry.children) {
        const loc = image.name === "image:image" ? childOf(image, "image:loc") : undefined;
        const misjoin = loc && !loc.refused && misjoinInImage(loc.text, sitemap.entries[index]?.address?.origin);
        if (!misjoin) continue;
        const message = say`The image's URL ${quotePath(loc.text)} ${misjoin.problem}. Put the site's origin only before a path, with one slash between them.`;
        report({ at: loc, message });
      }
      const surplus =
        entry.children.length > MOST_IMAGES && entry.children.filter(({ name }) => name === "image:image")[MOST_IMAGES];
      if (surplus)
        report({ at: surplus, message: `The URL has more than the ${digits(MOST_IMAGES)} images that Google allows.` });
    }
  },
};

const hasVideoUrl = (video: Element): boolean =>
  ["video:content_loc", "video:player_loc"].some((name) => childOf(video, name)?.text);

const videoInvalid: Rule = {
  id: "video-invalid",
  severity: "warning",
  writtenIn: "generator",
  title: "A video is not described properly",
  file({ entryElements }, report) {
    const message = "The video has neither <video:content_loc> nor <video:player_loc>. Google needs one to find it.";
    for (const entry of entryElements) {
      for (const video of entry.children)
        if (video.name === "video:video" && !hasVideoUrl(video)) report({ at: video, message });
    }
  },
};

/** Known to Intl, but no countries in ISO 3166-1. */
const RESERVED_REGIONS = ["uk", "eu", "ez", "un", "qo", "xa", "xb", "zz"];

let regionNames: Intl.DisplayNames | undefined;

function isCountry(code: string): boolean {
  regionNames ??= new Intl.DisplayNames("en", { type: "region", fallback: "none" });
  return !RESERVED_REGIONS.includes(code) && regionNames.of(code.toUpperCase()) !== undefined;
}

function isHreflang(code: string): boolean {
  const [, language = "", country] = /^([a-z]{2,3})(?:-[a-z]{4})?(?:-([a-z]{2}))?$/.exec(code.toLowerCase()) ?? [];
  // Three letters pass only for a language that has no two, such as Filipino.
  const isLanguage = language === "iw" || (isLanguageCode(language) && twoLetterCodeOf(language) === language);
  return /^x-default$/i.test(code) || (isLanguage && (!country || isCountry(country)));
}

function hreflangMeantBy(code: string): string | undefined {
  const [language = "", ...rest] = code.replace(/[-_]uk$/i, "-GB").split(/[-_]/, 4);
  const meant = [codeMeantBy(language) ?? language, ...rest].join("-");
  return isHreflang(meant) ? meant : undefined;
}

/** Spellings of one URL have rules of their own. */
const pageOf = (url: string): string => percentDecoded(URL.parse(tidyUrl(urlMeantBy(url)))?.href.split("#")[0] ?? url);

function lacksLinkTo(page: string, alternates: Element[]): boolean {
  const hrefs = alternates.map(({ attributes }) => attributes?.href?.trim() ?? "");
  return !hrefs.includes(page) && !hrefs.map(pageOf).includes(pageOf(page));
}

const hreflangInvalid: Rule = {
  id: "hreflang-invalid",
  severity: "warning",
  writtenIn: "generator",
  title: "A link to a translation is not valid",
  file({ entries, entryElements }, report) {
    const validCodes = new Set<string>();
    entryElements.forEach((entry, index) => {
      const alternates: Element[] = [];
      let isValid = true;
      for (const link of entry.children) {
        if (link.name !== "xhtml:link") continue;
        // A link to an app or an AMP page has no language.
        const { hreflang = "x-default", href = "" } = link.attributes ?? {};
        if (link.attributes?.hreflang) alternates.push(link);
        if (validCodes.has(hreflang) || isHreflang(hreflang.trim())) validCodes.add(hreflang);
        else {
          isValid = false;
          const message = say`The hreflang ${quote(hreflang, 40)} is not an ISO 639-1 language, with or without a hyphen and an ISO 3166-1 country, nor "x-default".`;
          report({ at: link, message, repair: hreflangMeantBy(hreflang.trim()), element: "hreflang" });
        }
        if (!/^\s*[a-z][a-z\d+.-]*:\/\//i.test(href)) {
          isValid = false;
          report({
            at: link,
            message: say`The href ${quote(href)} of ${tag(link.tag)} must be an absolute URL.`,
            element: "href",
          });
        }
      }
      const { loc, address } = entries[index] ?? {};
      if (!isValid || !alternates.length || !loc || !address || !lacksLinkTo(loc.text, alternates)) return;
      const message =
        "The links to translations leave out the page itself, and Google may then ignore them all. Add a link with this URL and its own language.";
      report({ at: alternates[0], message });
    });
  },
};

export const EXTENSION_RULES: Rule[] = [imageInvalid, videoInvalid, hreflangInvalid];
