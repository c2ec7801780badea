const TWO_DAYS = 48 * 60 * 60 * 1000;

export default function (eleventyConfig) {
  eleventyConfig.addPassthroughCopy("src/robots.txt");
  // Google wants the last two days only. SITE_NOW pins the clock.
  eleventyConfig.addCollection("recent", (collections) => {
    const now = new Date(process.env.SITE_NOW ?? Date.now());
    return collections.getFilteredByGlob("src/articles/*.md").filter(({ date }) => now - date < TWO_DAYS);
  });
  return { dir: { input: "src" } };
}
