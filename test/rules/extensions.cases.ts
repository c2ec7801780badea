import { entry, IMAGE, range, single, SITE, urlset, VIDEO } from "../support/sitemaps.js";
import { fixes } from "./table.js";

const withUrl = (url) => single({ url });
const image = (inner = `<image:loc>${SITE}/a b.jpg</image:loc>`) => `<image:image>${inner}</image:image>`;
const imageAt = (url) => withUrl(image(`<image:loc>${url}</image:loc>`));
const PLAYER = `<video:player_loc allow_embed="yes">${SITE}/player</video:player_loc>`;
const video = (inner) =>
  withUrl(
    `<video:video><video:title>A</video:title><video:thumbnail_loc>${SITE}/a.jpg</video:thumbnail_loc><video:description>B</video:description>${inner}</video:video>`,
  );
const link = (code, href = `${SITE}/story/1`) =>
  withUrl(`<xhtml:link rel="alternate" hreflang="${code}" href="${href}"/>`);

export default {
  "value-invalid": {
    valid: [
      ...["0", "1.00", ".5", "0.8000000000000000444089209850062616"].map((value) =>
        withUrl(`<priority>${value}</priority>`),
      ),
      single().replace("<news:title>", '<news:title xml:lang="en">'),
    ],
    invalid: [
      ...fixes(
        (value) => withUrl(`<changefreq>${value}</changefreq>`),
        [
          ["Daily", "daily"],
          ["often", undefined],
          ["", undefined],
        ],
      ),
      ...fixes(
        (value) => withUrl(`<priority>${value}</priority>`),
        [
          ["0,5", "0.5"],
          ["1.01", undefined],
          ["-1", undefined],
        ],
      ),
      { xml: single().replace("<url>", '<url id="7">'), says: /"id"/ },
    ],
  },
  "element-order": {
    valid: [
      withUrl(`<lastmod>2026</lastmod><priority>1</priority>${image()}`),
      single().replace("</url>", `${image()}</url>`),
    ],
    invalid: [
      withUrl("<priority>1</priority><lastmod>2026</lastmod>"),
      single().replace("</url>", "<lastmod>2026</lastmod></url>"),
    ],
  },
  "image-invalid": {
    valid: [
      withUrl(image().repeat(1000)),
      ...[
        `${SITE}/resizer/800x600/${SITE}/a.jpg`,
        `${SITE}/_next/image?url=${SITE}/a.jpg`,
        `https://img.example.net/${SITE}/a.jpg`,
        "https://img.example.net/news.example.org/a.jpg",
        `${SITE}//uploads/a.jpg`,
        `${SITE}//thumb.php/a.jpg`,
      ].map(imageAt),
      withUrl(image(`<image:title>A <b xmlns="urn:x">B</b></image:title><image:loc>${SITE}/a</image:loc>`)),
    ],
    invalid: [
      {
        xml: urlset(
          range(10).map((id) => entry(id, { url: image("<image:loc>/a</image:loc>") + image().repeat(29) })),
          entry(11, { url: "<foo/>" }),
        ),
        count: 10,
        also: ["element-unexpected"],
      },
      ...[
        image(""),
        image("<image:loc>//cdn.example.org/a</image:loc>"),
        image(`<image:loc>${SITE}/a</image:loc>`.repeat(2)),
        image().repeat(1001),
      ].map(withUrl),
      { xml: single({ news: image() }), says: /belongs directly in <url>/ },
      { xml: withUrl(image() + image()).replace(IMAGE, `${IMAGE}/`), fix: IMAGE },
      ...[`${SITE}/`, "//cdn.example.net/", "https://cdn.example.net/", "/https://cdn.example.net/", "uploads/"].map(
        (start) => imageAt(`${SITE}${start}a.jpg`),
      ),
    ],
  },
  "video-invalid": {
    valid: [
      video(
        `${PLAYER}<video:tag>a</video:tag><video:tag>b</video:tag><video:duration>28800</video:duration><video:rating>5.0</video:rating>`,
      ),
    ],
    invalid: [
      video("<video:content_loc/>"),
      video(`${PLAYER}<video:duration>1:30</video:duration>`),
      video(`${PLAYER}<video:rating>5.1</video:rating>`),
      { xml: withUrl(`<video:video>${PLAYER}</video:video>`), count: 3 },
      { xml: video(PLAYER).replace(VIDEO, VIDEO.replace("1.1", "1.0")), fix: VIDEO },
    ],
  },
  "hreflang-invalid": {
    valid: [
      ...["de", "en-gb", "zh-Hant-TW", "fil", "X-Default"].map((code) => link(code)),
      withUrl('<xhtml:link rel="alternate" href="android-app://org.example/a"/>'),
    ],
    invalid: [
      ...fixes(link, [
        ["pt_BR", "pt-BR"],
        ["en-UK", "en-GB"],
        ["deu", "de"],
        ["jp", "ja"],
        ["es-419", undefined],
        ["en-ZY", undefined],
        ["", undefined],
      ]),
      link("de", "b"),
      { xml: link("de", `${SITE}/de/story/1`), says: /page itself/ },
    ],
  },
};
