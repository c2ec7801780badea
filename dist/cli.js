#!/usr/bin/env node
const require = process.getBuiltinModule;
var{enableCompileCache}=process.getBuiltinModule("node:module");enableCompileCache?.();await import("./cli-command.js");
