const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
var HOMEPAGE="https://github.com/OWNER/news-sitemap-gate",VERSION="1.0.0";export{HOMEPAGE,VERSION};
