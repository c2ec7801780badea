export default { compatibilityDate: "2026-03-01", app: { head: { htmlAttrs: { lang: "en" } } } };
