const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
var GateError=class extends Error{},messageOf=error=>error instanceof Error?error.message:String(error),codeOf=error=>error instanceof Error&&"code"in error&&typeof error.code=="string"?error.code:"";export{GateError,messageOf,codeOf};
