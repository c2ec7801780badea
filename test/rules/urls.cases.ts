import { entry, indexOf, page, single, SITE, urlset } from "../support/sitemaps.js";
import { fixes } from "./table.js";

const at = (loc) => single({ loc });
const site = { site: SITE };
const served = (path, xml, options = {}) => ({
  files: { [path]: xml },
  options: { sitemaps: `${SITE}/${path}`, ...options },
});

export default {
  "loc-invalid": {
    valid: [at("HTTP://News.Example.org:8080/a?b=c&amp;d"), at(`${SITE}/`.padEnd(2047, "a")), at(`\n  ${SITE}/a\n`)],
    invalid: [
      { xml: at("/story"), fix: undefined },
      { xml: at("/story"), options: site, fix: `${SITE}/story` },
      { xml: at(`${SITE}/two words`), fix: `${SITE}/two%20words` },
      { xml: at(`${SITE}/two\nlines`), fix: undefined },
      { xml: at(`${SITE}/`.padEnd(2048, "a")), says: /2,048/ },
      ...[
        "news.example.org/a",
        "https:/news.example.org",
        "https:///a",
        "https://www..org/a",
        "mailto:a@example.org",
        "https://news.example.org:port/",
        "https://[::/a",
      ].map(at),
    ],
  },
  "loc-dev-host": {
    valid: [
      ...[
        "https://test.example.org/a",
        "https://172.32.0.1/a",
        "https://10.example.org/a",
        "https://[2001:db8::1]/a",
      ].map(at),
      { xml: at("http://localhost:4000/a"), options: { site: "http://localhost:4000" } },
    ],
    invalid: [
      ...[
        "http://0.0.0.0:3000/a",
        "http://192.168.1.4/a",
        "http://172.16.0.1/a",
        "http://[::1]/a",
        "https://undefined/a",
        "http://cms.internal./a",
      ].map(at),
      { xml: at("http://localhost:4000/a?b"), options: site, fix: `${SITE}/a?b` },
    ],
  },
  "loc-wrong-origin": {
    valid: [at("https://other.example.org/a"), { xml: at("https://NEWS.example.org:443/a"), options: site }],
    invalid: [
      { xml: at("http://news.example.org/a"), options: site, fix: `${SITE}/a` },
      { xml: at("https://staging.example.org/a"), options: site, fix: undefined },
      { xml: at("http://localhost/a"), options: { ...site, rules: "loc-dev-host=off" } },
      { xml: at(`${SITE}story/1`), options: { ...site, rules: "loc-misjoined=off" } },
    ],
  },
  "loc-duplicate": {
    valid: [
      urlset(entry(1), page(`${SITE}/story/1`), entry(2, { loc: `${SITE}/story/1?page=2` })),
      { files: { "a/news.xml": single(), "b/news.xml": single() } },
    ],
    invalid: [
      { xml: urlset(entry(1), entry(2, { loc: "https://NEWS.example.org:443/story/1" })), line: 15 },
      {
        files: {
          "index.xml": indexOf(`${SITE}/a.xml`, `${SITE}/a.xml`, `${SITE}/b.xml`),
          "a.xml": single(),
          "b.xml": single(),
        },
        source: "b.xml",
        says: /a\.xml/,
      },
      {
        xml: urlset([1, 2].map((id) => entry(id, { loc: `${SITE}/null` }))),
        options: { rules: "text-placeholder=off" },
      },
    ],
  },
  "loc-unescaped": {
    valid: [at(`${SITE}/%e6%9d%B1?q=a+b`)],
    invalid: fixes(at, [
      [`${SITE}/東?q=ø`, `${SITE}/%E6%9D%B1?q=%C3%B8`],
      [`${SITE}/50%-off%20now`, `${SITE}/50%25-off%20now`],
      ["https://bücher.example/a", "https://xn--bcher-kva.example/a"],
      [`${SITE}/a#comments`, `${SITE}/a`],
      [`${SITE}/#/story/1`, undefined],
      [`${SITE}/a\u00A0`, undefined],
      [`${SITE}/a"b?c={d`, `${SITE}/a%22b?c=%7Bd`],
    ]),
  },
  "loc-cross-origin": {
    valid: [
      served("news.xml", single()),
      served("news.xml", at("https://example.net/a"), { site: "https://example.net" }),
    ],
    invalid: [served("news.xml", at("https://example.net/a"))],
  },
  "loc-out-of-scope": {
    valid: [
      served("story/news.xml", single()),
      served("feed?path=a/news", single()),
      { files: { "maps/news.xml": single() } },
    ],
    invalid: [{ ...served("maps/news.xml", single()), says: /"\/maps\/"/ }],
  },
};
