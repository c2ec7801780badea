// Names and headlines. The heuristics must stay quiet in every script, so the valid cases matter most.
import { entry, single, SITE, urlset } from "../support/sitemaps.js";
import { fixes } from "./table.js";

const titled = (title) => single({ title });
const named = (name) => single({ name });
const speaking = (language) => single({ language });
const both = ([name, title]) => single({ name, title });
const withNews = (news) => single({ news });
const retired = ["news-deprecated-tag", "element-order"];

export default {
  "news-language-form": {
    valid: ["pt", "fil", "zh-cn"].map(speaking),
    invalid: fixes(speaking, [
      ["de-AT", "de"],
      ["FR", "fr"],
      ["en_US.UTF-8", "en"],
      ["es-419", "es"],
      ["iw", "he"],
      ["zh-Hans-HK", "zh-cn"],
      ["zh-HK", "zh-tw"],
      ["zh", undefined],
    ]),
  },
  "news-name-form": {
    valid: [
      ...["gazette.example", "Ο Φάρος", "جريدة الميناء", "Smile :)"].map(named),
      { xml: named("Gazette (UK)"), options: { "publication-name": "Gazette (UK)" } },
    ],
    invalid: fixes(named, [
      ["Gazette (blog) Online", "Gazette Online"],
      ["港新聞（電子版）", "港新聞"],
      ["(none)", undefined],
      [SITE, undefined],
    ]),
  },
  "news-name-varies": {
    valid: [
      urlset(entry(1), entry(2, { name: "Hafenblatt", language: "de" })),
      urlset(entry(1), entry(2, { name: "Harbour\n   Gazette" })),
      {
        xml: urlset(entry(1), entry(2, { name: "Sport" })),
        options: { "publication-name": ["Sport", "Harbour Gazette"] },
      },
    ],
    invalid: [
      { xml: urlset(entry(1, { name: "Sport" }), entry(2), entry(3)), article: `${SITE}/story/1`, fix: undefined },
      { xml: urlset(entry(1), entry(2, { name: "HarbourGazette" }), entry(3)), fix: "Harbour Gazette" },
    ],
  },
  "news-title-extra": {
    valid: [
      both(["\u0301\u0316".repeat(300_000), "A - B"]),
      ...[
        "Harbour Gazette: our new look",
        "Sold - Harbour Gazette changes hands",
        "Rovers Win Again - By A Mile",
        "Ferry Cancelled Again - By Storm Damage",
        "By Royal Appointment - A Baker's Story",
        "Landings remembered - 6 June 1944",
        "Election day | 7 May 2026",
        "Neue Fähre | Von Kiel Nach Oslo",
        "Nuevo ferry - Por Buenos Aires",
        "Live | Score 2026-03",
      ].map(titled),
      ...[
        ["港新聞", "港新聞、創刊百年"],
        ["Порт", "Паром вернулся — порт ожил"],
        ["الميناء", "عودة العبارة إلى الميناء"],
        ["항구신문", "[속보] 항구신문 창간 100주년"],
        ["Post", "Ex-Post"],
      ].map(both),
    ],
    invalid: [
      ...fixes(titled, [
        ["Ferry returns – harbour gazette", "Ferry returns"],
        ["The Harbour Gazette :: Ferry returns", "Ferry returns"],
        ["Ferry returns - By Ada Example-Writer | Harbour Gazette", "Ferry returns"],
        ["Ferry Returns - by Ada Example and Bo Sample", "Ferry Returns"],
        ["Fähre fährt wieder | Von Ada Beispiel", "Fähre fährt wieder"],
        ["March 10, 2026 - Ferry returns", "Ferry returns"],
        ["Ferry returns | 10/03/2026", "Ferry returns"],
        ["フェリー再開｜2026年3月10日", "フェリー再開"],
      ]),
      ...fixes(both, [
        [["港口日报", "夜间渡轮恢复_港口日报"], "夜间渡轮恢复"],
        [["Порт", "Паром вернулся — Порт"], "Паром вернулся"],
        [["الميناء", "عودة العبارة - الميناء"], "عودة العبارة"],
        [["बंदरगाह समाचार", "नौका लौटी | बंदरगाह समाचार"], "नौका लौटी"],
        [["Gazette - North", "Ferry returns - Gazette - North"], "Ferry returns"],
      ]),
    ],
  },
  "text-double-escaped": {
    valid: [
      ...["R&amp;D; a primer", "Why &lt;div&gt; is no button", "&lt;속보&gt; 운항 재개", "a[b[0]]&gt;1"].map(titled),
      single({ loc: `${SITE}/a?b=1&amp;copy=2` }),
      ...["up-20%25-today", "100%25accurate", "5%252026", "a?to=https%3A%2F%2Fexample.net%2Fb%2520c"].map((path) =>
        single({ loc: `${SITE}/${path}` }),
      ),
    ],
    invalid: [
      ...fixes(titled, [
        ["&lt;code>npm&lt;/code> is &lt;q>back&lt;/q>", "npm is back"],
        ["Caf&amp;eacute; opens", "Café opens"],
        ["It&amp;amp;#x2019;s back", "It’s back"],
        ["&lt;![CDATA[Ferry returns]]&gt;", "Ferry returns"],
        ['&lt;span class="a"&gt;Ferry&lt;/span&gt;&lt;br&gt;returns', "Ferry returns"],
      ]),
      { xml: named("Fish &amp;amp; Ships"), fix: "Fish & Ships" },
      { xml: single({ loc: `${SITE}/a?b=1&amp;#038;c=2` }), fix: `${SITE}/a?b=1&c=2` },
      { xml: single({ loc: `${SITE}/caf%25C3%25A9%2520bar` }), fix: `${SITE}/caf%C3%A9%20bar` },
    ],
  },
  "news-deprecated-tag": {
    valid: [single()],
    invalid: [withNews("<news:geo_locations>Oslo</news:geo_locations>"), withNews("<news:keywords/>")],
  },
  "news-legacy-value": {
    valid: [
      "<news:access>Registration</news:access>",
      "<news:genres>Blog,OpEd</news:genres>",
      "<news:genres/>",
      "<news:stock_tickers>NYSE:BRK.B, BOM:500325</news:stock_tickers>",
    ].map((news) => ({ xml: withNews(news), also: retired })),
    invalid: [
      { xml: withNews("<news:keywords>a</news:keywords>".repeat(2)), also: ["news-deprecated-tag"] },
      { xml: withNews("<news:keywords><news:keyword>a</news:keyword></news:keywords>"), also: ["news-deprecated-tag"] },
      single().replace("<news:name>", "<news:genres>Blog</news:genres><news:name>"),
      { xml: withNews("<news:access>subscription</news:access>"), also: retired },
      { xml: withNews("<news:genres>Press Release, blog</news:genres>"), also: retired },
      {
        xml: withNews("<news:stock_tickers>A:1,A:2,A:3,A:4,A:5,A:6</news:stock_tickers>"),
        also: ["news-deprecated-tag"],
        fix: undefined,
      },
    ],
  },
};
