#!/usr/bin/env node
const require = process.getBuiltinModule;
var{XDG_CACHE_HOME,HOME}=process.env,cache=[XDG_CACHE_HOME,HOME&&`${HOME}/.cache`].find(path=>path&&process.getBuiltinModule("node:path").isAbsolute(path)),{enableCompileCache}=process.getBuiltinModule("node:module");cache&&enableCompileCache?.(`${cache}/news-sitemap-gate/compiled`);await import("./cli-command.js");
