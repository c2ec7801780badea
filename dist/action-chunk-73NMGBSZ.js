const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);
var isPreview=({kind})=>kind==="preview"||kind==="server";export{isPreview};
