import { createRequire as bundleRequire } from "node:module"; const require = bundleRequire(import.meta.url);
var GateError=class extends Error{},messageOf=error=>error instanceof Error?error.message:String(error),codeOf=error=>error instanceof Error&&"code"in error&&typeof error.code=="string"?error.code:"";export{GateError,messageOf,codeOf};
